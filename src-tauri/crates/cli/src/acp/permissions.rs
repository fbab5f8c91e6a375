//! Approvals and questions in an editor. The window can answer them too, and the first answer counts.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use tokio::task::JoinHandle;
use treadle_api::*;
use treadle_engine::markdown;

use super::calls;
use super::session::Session;
use super::transcript::chunk;
use crate::{terminal, wording};

const OPEN_QUESTION: &str = "The editor can show only a choice of one option. Ask in your reply instead.";

#[derive(Default)]
pub struct Asking(Option<(RequestId, JoinHandle<()>)>);

impl Drop for Asking {
    fn drop(&mut self) {
        self.0.iter().for_each(|(_, asking)| asking.abort());
    }
}

impl Asking {
    /// Asks about `request`, in place of whatever was being asked.
    pub fn show(&mut self, session: &Arc<Session>, request: Option<&Request>, root: &Path) {
        if self.0.as_ref().map(|(id, _)| id) == request.map(|request| &request.id) {
            return;
        }
        if let Some(RequestBody::Plan { .. }) = request.map(|request| &request.body) {
            let thread = &session.thread;
            session.update(chunk(
                "agent_message",
                &format!("\n\nThe plan waits for you in Treadle's window, or in `treadle plan status {thread}`."),
            ));
        }
        let (session, root) = (session.clone(), root.to_owned());
        *self = Self(request.cloned().map(|request| {
            let id = request.id.clone();
            let asking = tokio::spawn(async move {
                let Some(answer) = ask(&session, &request, &root).await else { return };
                if let Err(error) = session.engine.answer_request(AnswerRequest { request: request.id, answer }).await {
                    terminal::tell(&error.message.spelled_out());
                }
            });
            (id, asking)
        }));
    }
}

/// The id of the option that was chosen.
async fn offer(session: &Session, call: Value, options: Vec<(String, String, &str)>) -> Option<String> {
    let options: Value =
        options.into_iter().map(|(id, name, kind)| json!({"optionId": id, "name": name, "kind": kind})).collect();
    let params = json!({"sessionId": session.thread, "toolCall": call, "options": options});
    session.editor.request("session/request_permission", params).await["outcome"]["optionId"].as_str().map(String::from)
}

async fn ask(session: &Session, request: &Request, root: &Path) -> Option<Answer> {
    let changes = match &request.body {
        RequestBody::Plan { .. } => return None,
        RequestBody::Questions { questions } => return Some(choose(session, &request.item, questions).await),
        RequestBody::Edit { path, diff, .. } => calls::diffs(path, diff, root),
        RequestBody::Patch { files } => calls::patch(files, root),
        _ => Vec::new(),
    };
    let words = terminal::harmless(wording::described(request, false).join("\n").trim());
    let call = json!({"toolCallId": request.item, "content": ([vec![calls::text(&markdown::fenced("", &words))], changes].concat())});
    let rules = request.rules.iter().map(Shown::spelled_out).collect::<Vec<_>>().join(" and ");
    let always =
        (!rules.is_empty()).then(|| ("always".into(), format!("Always allow {rules} in this thread"), "allow_always"));
    let options = [
        Some(("once".into(), "Allow once".into(), "allow_once")),
        always,
        Some(("deny".into(), "Deny".into(), "reject_once")),
    ];
    Some(match offer(session, call, options.into_iter().flatten().collect()).await.as_deref() {
        Some("once") => Answer::Allow,
        Some("always") if !rules.is_empty() => {
            Answer::Remember { scope: GrantScope::Thread, minutes: None, uses: None, registries: false }
        }
        _ => Answer::Deny { reason: None },
    })
}

/// The protocol has no questions, so each is a permission whose options are the answers.
async fn choose(session: &Session, item: &ItemId, questions: &[Question]) -> Answer {
    if questions.iter().any(|question| question.multiple || question.options.is_empty()) {
        return Answer::Deny { reason: Some(OPEN_QUESTION.into()) };
    }
    let mut choices = Vec::new();
    for question in questions {
        let options = question
            .options
            .iter()
            .enumerate()
            .map(|(nth, it)| (nth.to_string(), it.label.spelled_out(), "allow_once"));
        let options = options.chain([("skip".into(), "Skip".into(), "reject_once")]).collect();
        let chosen =
            offer(session, json!({"toolCallId": item, "title": question.question.spelled_out()}), options).await;
        match chosen.and_then(|id| id.parse().ok()).filter(|&nth: &u32| (nth as usize) < question.options.len()) {
            Some(nth) => choices.push(Choice { options: vec![nth], text: None }),
            None => return Answer::Deny { reason: None },
        }
    }
    Answer::Choices { choices }
}
