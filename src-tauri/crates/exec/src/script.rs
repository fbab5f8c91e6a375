//! Runs JavaScript that can do nothing but compute and ask its host for calls.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use rquickjs::{Context, Ctx, Function, Runtime};
use tokio_util::sync::CancellationToken;

const PRELUDE: &str = include_str!("script.js");
const STACK_BYTES: usize = 512 * 1024;
/// Of all that it hands its host, which the engine's own limit does not cover.
const HANDED_BYTES: usize = 32 << 20;

pub struct Limits {
    /// Waiting for calls does not count.
    pub computing: Duration,
    pub memory_bytes: usize,
    pub calls: u32,
}

pub struct Script {
    /// The body of an async function.
    pub code: String,
    pub args: String,
    pub limits: Limits,
    pub cancel: CancellationToken,
}

pub struct Call {
    pub name: String,
    /// JSON.
    pub input: String,
    pub reply: Reply,
}

/// Dropping it fails the call.
pub struct Reply {
    number: u32,
    answer: Result<String, String>,
    to: mpsc::Sender<(u32, Result<String, String>)>,
}

impl Reply {
    pub fn send(mut self, answer: Result<String, String>) {
        self.answer = answer;
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        // The script may have ended.
        self.to.send((self.number, std::mem::replace(&mut self.answer, Ok(String::new())))).ok();
    }
}

#[derive(Default)]
struct State {
    /// The first is the one that counts, so a script cannot catch a limit.
    end: RefCell<Option<Result<String, String>>>,
    deadline: Cell<Option<Instant>>,
    open_calls: Cell<u32>,
    handed_bytes: Cell<usize>,
}

impl State {
    fn finish(&self, end: Result<String, String>) {
        self.end.borrow_mut().get_or_insert(end);
    }

    fn has_ended(&self) -> bool {
        self.end.borrow().is_some()
    }
}

impl Script {
    /// It blocks until the script has ended. `on_call` must not.
    pub fn run(self, on_call: impl Fn(Call) + 'static) -> Result<String, String> {
        let (state, memory) = (Rc::new(State::default()), self.limits.memory_bytes >> 20);
        let failure = self.start(&state, on_call).err().filter(|error| !error.is_exception());
        let end = state.end.take().unwrap_or_else(|| Err(failure.map(|error| error.to_string()).unwrap_or_default()));
        // With no memory left, the engine may not even manage an error.
        end.map_err(|error| match error.contains("out of memory") || ["", "null"].contains(&error.as_str()) {
            true => format!("It needed more than {memory} MiB of memory."),
            false => error,
        })
    }

    fn start(&self, state: &Rc<State>, on_call: impl Fn(Call) + 'static) -> rquickjs::Result<()> {
        let runtime = Runtime::new()?;
        runtime.set_memory_limit(self.limits.memory_bytes);
        runtime.set_max_stack_size(STACK_BYTES);
        let (own, cancel, limit) = (state.clone(), self.cancel.clone(), self.limits.computing);
        runtime.set_interrupt_handler(Some(Box::new(move || {
            if cancel.is_cancelled() {
                own.finish(Err("It was stopped.".into()));
            } else if own.deadline.get().is_some_and(|deadline| Instant::now() > deadline) {
                own.finish(Err(format!("It computed for more than {} seconds.", limit.as_secs())));
            }
            own.has_ended()
        })));
        Context::full(&runtime)?.with(|context| self.drive(&context, state, on_call))
    }

    fn drive(&self, context: &Ctx, state: &Rc<State>, on_call: impl Fn(Call) + 'static) -> rquickjs::Result<()> {
        let ((to, answers), own, most) = (mpsc::channel(), state.clone(), self.limits.calls);
        let send = move |number: u32, name: String, input: String| {
            own.handed_bytes.set(own.handed_bytes.get() + name.len() + input.len());
            if number > most || own.handed_bytes.get() > HANDED_BYTES {
                own.finish(Err(format!("It made more than {most} calls, or calls of more than 32 MiB in all.")));
            } else if !own.has_ended() {
                own.open_calls.set(own.open_calls.get() + 1);
                let reply = Reply { number, answer: Err("The call was not made.".into()), to: to.clone() };
                on_call(Call { name, input, reply });
            }
        };
        let own = state.clone();
        let finish = move |is_fine: bool, text: String| own.finish(if is_fine { Ok(text) } else { Err(text) });
        let hosts = (Function::new(context.clone(), send)?, Function::new(context.clone(), finish)?);
        let pair: rquickjs::Array = context.eval::<Function, _>(PRELUDE)?.call(hosts)?;
        let (start, answer): (Function, Function) = (pair.get(0)?, pair.get(1)?);

        let mut deadline = Instant::now() + self.limits.computing;
        state.deadline.set(Some(deadline));
        start.call::<_, ()>((self.code.as_str(), self.args.as_str()))?;
        loop {
            context.drain_jobs().map_err(|_| rquickjs::Error::Exception)?;
            if state.open_calls.get() == 0 {
                state.finish(Err("It waits for something that can never come.".into()));
            }
            let began = Instant::now();
            let Some((number, result)) = (!state.has_ended()).then(|| answers.recv().ok()).flatten() else {
                return Ok(());
            };
            deadline += began.elapsed();
            state.deadline.set(Some(deadline));
            state.open_calls.set(state.open_calls.get() - 1);
            if self.cancel.is_cancelled() {
                state.finish(Err("It was stopped.".into()));
            }
            answer.call::<_, ()>((number, result.is_ok(), result.unwrap_or_else(|error| error)))?;
        }
    }
}
