//! Approvals and questions on a terminal. The window can answer them too, and the first answer counts.

use std::sync::LazyLock;

use tokio::sync::{Mutex, mpsc};
use tokio::task::JoinHandle;
use treadle_api::*;
use treadle_engine::Engine;

use crate::{spelled_out, terminal, wording};

type Lines = mpsc::Receiver<String>;

pub struct Prompts {
    engine: Engine,
    open: Option<(RequestId, JoinHandle<()>)>,
}

impl Prompts {
    pub fn new(engine: &Engine) -> Self {
        Self { engine: engine.clone(), open: None }
    }

    /// Asks about `request`, in place of whatever was being asked.
    pub fn show(&mut self, request: Option<&Request>) {
        // A plan is read and approved with `treadle plan`.
        let request = request.filter(|request| !matches!(request.body, RequestBody::Plan { .. }));
        if self.open.as_ref().map(|(id, _)| id) == request.map(|request| &request.id) {
            return;
        }
        self.open.take().inspect(|(_, asking)| asking.abort());
        let Some(request) = request.cloned() else { return };
        let engine = self.engine.clone();
        let id = request.id.clone();
        let asking = tokio::spawn(async move {
            let mut lines = LINES.lock().await;
            // What was typed before the prompt appeared approves nothing.
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
            while lines.try_recv().is_ok() {}
            let answer = ask(&request, &mut lines).await.unwrap_or(Answer::Deny { reason: None });
            if let Err(error) = engine.answer_request(AnswerRequest { request: request.id, answer }).await {
                terminal::tell(&spelled_out(error).to_string());
            }
        });
        self.open = Some((id, asking));
    }

    /// The next line that is typed while nothing is being asked. None at the end of input.
    pub async fn free_line(&mut self) -> Option<String> {
        if self.open.is_some() {
            return std::future::pending().await;
        }
        next_line().await
    }
}

/// A prompt that is left open would take the next line.
impl Drop for Prompts {
    fn drop(&mut self) {
        self.open.iter().for_each(|(_, asking)| asking.abort());
    }
}

/// A read of the terminal cannot be cancelled, so one thread does them all.
static LINES: LazyLock<Mutex<Lines>> = LazyLock::new(|| {
    let (sender, lines) = mpsc::channel(256);
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.blocking_send(line))
    });
    Mutex::new(lines)
});

/// None at the end of input.
pub async fn next_line() -> Option<String> {
    LINES.lock().await.recv().await
}

/// None at the end of input.
async fn ask(request: &Request, lines: &mut Lines) -> Option<Answer> {
    wording::described(request, true).iter().for_each(|line| terminal::tell(line));
    match &request.body {
        RequestBody::Plan { .. } => return None,
        RequestBody::Questions { questions } => {
            let mut choices = Vec::new();
            for question in questions {
                choices.push(choose(question, lines).await?);
            }
            return Some(Answer::Choices { choices });
        }
        _ => {}
    }
    let can_save = !request.rules.is_empty();
    let has_registries = matches!(&request.body, RequestBody::Network { registries, .. } if !registries.is_empty());
    if can_save {
        let rules: Vec<_> = request.rules.iter().map(Shown::spelled_out).collect();
        terminal::tell(&format!("Type t or p to always allow {} in this thread or this project.", rules.join(" and ")));
    }
    if has_registries {
        terminal::tell("Type r to allow the common package registries in this project.");
    }
    terminal::tell("Type y to allow it once. Anything else denies it, and is passed on as your reason.");
    let remember = |scope, registries| Answer::Remember { scope, minutes: None, uses: None, registries };
    Some(match lines.recv().await?.trim() {
        "y" | "Y" | "yes" => Answer::Allow,
        "t" if can_save => remember(GrantScope::Thread, false),
        "p" if can_save => remember(GrantScope::Project, false),
        "r" if has_registries => remember(GrantScope::Project, true),
        "n" | "N" | "no" => Answer::Deny { reason: None },
        reason => Answer::Deny { reason: Some(reason.into()) },
    })
}

async fn choose(question: &Question, lines: &mut Lines) -> Option<Choice> {
    terminal::tell(&format!("\n{}", question.question.spelled_out()));
    for (index, option) in question.options.iter().enumerate() {
        terminal::tell(&format!(
            "  {}. {}: {}",
            index + 1,
            option.label.spelled_out(),
            option.description.spelled_out()
        ));
    }
    loop {
        terminal::tell(match (question.options.len(), question.multiple) {
            (0, _) => "Type your answer.",
            (_, false) => "Type a number, or your own answer.",
            (_, true) => "Type one or more numbers, or your own answer.",
        });
        if let Some(choice) = choice_in(question, &lines.recv().await?) {
            return Some(choice);
        }
    }
}

/// Numbers of options, or else the user's own words. None where that is no answer to the question.
pub fn choice_in(question: &Question, line: &str) -> Option<Choice> {
    let option = |word: &str| {
        word.parse::<u32>().ok()?.checked_sub(1).filter(|&index| (index as usize) < question.options.len())
    };
    let options: Option<std::collections::BTreeSet<_>> =
        line.split([' ', ',']).filter(|word| !word.is_empty()).map(option).collect();
    match options {
        None => Some(Choice { options: Vec::new(), text: Some(line.into()) }),
        Some(options) if options.len() == 1 || (question.multiple && !options.is_empty()) => {
            Some(Choice { options: options.into_iter().collect(), text: None })
        }
        Some(_) => None,
    }
}
