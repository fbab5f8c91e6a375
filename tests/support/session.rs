//! The services of a desktop session, started for one test and ended with it.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use treadle_testkit::until;

use super::Desk;

/// A bus that starts no service by itself, so that a test has exactly the ones it asks for.
const BUS: &str = r#"<busconfig><type>session</type><listen>unix:path=SOCKET</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"#;

/// A process group that ends when this is dropped.
pub struct Service(pub Child);

impl Service {
    pub fn start(command: &mut Command) -> Self {
        let name = command.get_program().to_owned();
        Self(
            command
                .process_group(0)
                .spawn()
                .unwrap_or_else(|error| panic!("{name:?}: {error}. Run scripts/setup --tests.")),
        )
    }

    pub fn first_line(&mut self) -> String {
        BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.0);
        kill_process_group(group, Signal::TERM).ok();
        self.0.wait().ok();
        kill_process_group(group, Signal::KILL).ok();
    }
}

pub fn bus(desk: &mut Desk) -> Service {
    let runtime = desk.repo.home().with_file_name("run");
    std::os::unix::fs::DirBuilderExt::mode(&mut std::fs::DirBuilder::new(), 0o700).create(&runtime).unwrap();
    let config = runtime.join("bus.conf");
    std::fs::write(&config, BUS.replace("SOCKET", runtime.join("bus").to_str().unwrap())).unwrap();
    let mut command = desk.command("dbus-daemon");
    let mut bus = Service::start(
        command.args(["--nofork", "--print-address", "--config-file"]).arg(config).stderr(Stdio::null()),
    );
    desk.set("DBUS_SESSION_BUS_ADDRESS", bus.first_line()).set("XDG_RUNTIME_DIR", runtime);
    bus
}

/// A real Secret Service on the desk's bus.
pub fn keychain(desk: &Desk) -> Service {
    let mut command = desk.command("gnome-keyring-daemon");
    command
        .args(["--foreground", "--unlock", "--components=secrets"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let mut daemon = Service::start(&mut command);
    daemon.0.stdin.take().unwrap().write_all(b"password").unwrap();
    let look_up = ["search", "service", "none"];
    until("the keychain", || desk.command("secret-tool").args(look_up).output().unwrap().status.success());
    daemon
}

/// What the keychain holds for Treadle, as another program sees it.
pub fn saved_secrets(desk: &Desk) -> String {
    String::from_utf8(
        desk.command("secret-tool").args(["search", "--all", "service", "treadle"]).output().unwrap().stdout,
    )
    .unwrap()
}
