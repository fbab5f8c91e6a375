//! The process in which one script runs.

use std::cell::Cell;
use std::io::{Write, stdin, stdout};
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rquickjs::{Context, Ctx, Function, Runtime};
use serde::de::DeserializeOwned;

use super::{Answer, Said, Script, line};

const PRELUDE: &str = include_str!("prelude.js");
const STACK_BYTES: usize = 512 * 1024;
/// Of all that it hands its host, which the engine's own limit does not cover.
const HANDED_BYTES: usize = 32 << 20;
const WATCH: Duration = Duration::from_millis(50);

/// None while the script waits for a call.
type Deadline = Arc<Mutex<Option<Instant>>>;

fn hear<T: DeserializeOwned>() -> Option<T> {
    serde_json::from_str(&stdin().lines().next()?.ok()?).ok()
}

/// No script can catch this.
fn end(answer: Answer) -> ! {
    let mut output = stdout().lock();
    // With no host, there is nobody to tell.
    output.write_all(line(&Said::End(answer)).as_bytes()).ok();
    std::process::exit(0)
}

pub fn interpreter_main() -> ExitCode {
    let Some(script) = hear::<Script>() else { return ExitCode::FAILURE };
    let (deadline, limit) = (Deadline::default(), script.computing.as_secs());
    let watched = deadline.clone();
    std::thread::spawn(move || {
        while !watched.lock().is_ok_and(|deadline| deadline.is_some_and(|at| Instant::now() > at)) {
            std::thread::sleep(WATCH);
        }
        end(Err(format!("It computed for more than {limit} seconds.")))
    });
    let run = || {
        let runtime = Runtime::new()?;
        runtime.set_memory_limit(script.memory_bytes);
        runtime.set_max_stack_size(STACK_BYTES);
        Context::full(&runtime)?.with(|context| drive(&script, &context, &deadline))
    };
    end(Err(match run() {
        Ok(()) => "It waits for something that can never come.".into(),
        // The prelude catches all that a script throws, as long as there is memory to do so.
        Err(error) if error.is_exception() => too_large(script.memory_bytes),
        Err(error) => error.to_string(),
    }))
}

fn too_large(memory_bytes: usize) -> String {
    format!("It needed more than {} MiB of memory.", memory_bytes >> 20)
}

/// It returns only once the script has neither ended nor a call open.
fn drive(script: &Script, context: &Ctx, deadline: &Deadline) -> rquickjs::Result<()> {
    let (open, handed, Script { calls, memory_bytes, .. }) = (Rc::new(Cell::new(0)), Cell::new(0), script);
    let (opened, calls, memory_bytes) = (open.clone(), *calls, *memory_bytes);
    let send = move |number: u32, name: String, input: String| {
        handed.set(handed.get() + name.len() + input.len());
        if number > calls || handed.get() > HANDED_BYTES {
            end(Err(format!("It made more than {calls} calls, or calls of more than 32 MiB in all.")));
        }
        opened.set(opened.get() + 1);
        stdout().lock().write_all(line(&Said::Call { number, name, input }).as_bytes()).ok();
    };
    let finish = move |is_fine: bool, text: String| -> () {
        end(match is_fine {
            true => Ok(text),
            false if text == "null" || text.contains("out of memory") => Err(too_large(memory_bytes)),
            false => Err(text),
        })
    };
    let hosts = (Function::new(context.clone(), send)?, Function::new(context.clone(), finish)?);
    let pair: rquickjs::Array = context.eval::<Function, _>(PRELUDE)?.call(hosts)?;
    let (start, answer): (Function, Function) = (pair.get(0)?, pair.get(1)?);

    let set_deadline = |at| deadline.lock().into_iter().for_each(|mut deadline| *deadline = at);
    let mut at = Instant::now() + script.computing;
    set_deadline(Some(at));
    start.call::<_, ()>((script.code.as_str(), script.args.as_str()))?;
    loop {
        context.drain_jobs().map_err(|_| rquickjs::Error::Exception)?;
        let began = Instant::now();
        set_deadline(None);
        let Some((number, result)) = (open.get() > 0).then(hear::<(u32, Answer)>).flatten() else { return Ok(()) };
        at += began.elapsed();
        set_deadline(Some(at));
        open.set(open.get() - 1);
        answer.call::<_, ()>((number, result.is_ok(), result.unwrap_or_else(|error| error)))?;
    }
}
