//! `treadle -p` with a person at a real terminal.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, PtyPair, PtySize, native_pty_system};
use treadle_testkit::*;

use crate::support::*;

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    screen: Arc<Mutex<String>>,
    _pty: PtyPair,
}

impl Terminal {
    pub fn run(desk: &Desk, flags: &[&str]) -> Self {
        Self::start(desk, &[&["-p", "Go."], flags].concat())
    }

    pub fn start(desk: &Desk, arguments: &[&str]) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(TREADLE);
        command.env_clear();
        desk.env.iter().for_each(|(name, value)| command.env(name, value));
        command.args(arguments);
        command.cwd(desk.repo.root());
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, keys) = (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());
        let screen = Arc::new(Mutex::new(String::new()));
        let shared = screen.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                *shared.lock().unwrap() += &String::from_utf8_lossy(&bytes[..length]);
            }
        });
        Self { child, keys, screen, _pty: pty }
    }

    pub fn answer(&mut self, shown: &str, typed: &str) {
        until(shown, || self.screen.lock().unwrap().contains(shown));
        writeln!(self.keys, "{typed}").unwrap();
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn finish(mut self) {
        assert!(self.child.wait().unwrap().success());
    }
}

#[test]
fn approvals_and_questions_are_asked_on_a_terminal() {
    let desk = Desk::new([write("a.txt", "hello\n"), bash("touch ran #\x1b[2K"), question("Colour?")]);
    let mut terminal = Terminal::run(&desk, &[]);
    for (shown, typed) in [("+hello", "y"), (r"touch ran #\u{1b}[2K", "not today"), ("2. Blue: Cool", "2")] {
        terminal.answer(shown, typed);
    }
    terminal.finish();
    let results = desk.model.requests().pop().unwrap().results();
    assert!(results[1].contains("They said: not today") && results[2].contains(r#"["Blue"]"#), "{results:?}");
    assert!(desk.repo.read("a.txt") == "hello\n" && !desk.repo.path("ran").exists());
}
