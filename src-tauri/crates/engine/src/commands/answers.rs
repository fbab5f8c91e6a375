//! Answering a request.

use treadle_api::*;

use super::messages::within_limit;
use crate::run::Asking;
use crate::secrets::masked_json;
use crate::tools::Proposal;
use crate::{Engine, Error, Result};

const MAX_MINUTES: u32 = 366 * 24 * 60;

pub async fn answer_request(engine: &Engine, input: AnswerRequest) -> Result<()> {
    let stale = || Error::new(ErrorCode::Stale, "That request is not open any more.");
    let request = engine.store.request(&input.request)?.ok_or_else(stale)?;
    let thread = engine.store.thread(&request.thread)?;
    let projection = engine.projection(Some(&thread.workspace));
    let answer = fitted(input.answer, &serde_json::from_str(&request.body)?, &projection)?;
    // A live run needs only the answer, even if its key is in another host's environment.
    let is_running = thread.last_run.as_ref().is_some_and(|run| run.reason.is_none());
    let model = if is_running { None } else { Some(engine.model_of(&thread).await?) };
    // No run may have been there to see the time pass.
    let is_late = request.expires_at.is_some_and(|at| at <= treadle_store::now());
    let answer = if is_late { Asking::UNANSWERED.into() } else { masked_json(&engine.masker, &answer)? };
    if !engine.store.answer(&request, within_limit(&answer)?)? {
        return Err(stale());
    }
    if model.is_some() {
        engine.wake(&thread.id, model, None, || Ok(engine.store.request(&request.id)?.is_some())).await?;
    }
    if is_late { Err(Error::new(ErrorCode::Stale, "That request has timed out.")) } else { Ok(()) }
}

/// The answer with its text restored, if it is the kind that the request takes.
fn fitted(answer: Answer, asking: &Asking, projection: &Projection) -> Result<Answer> {
    let restore =
        |text: Option<String>| text.map(|text| projection.restore(text.trim())).filter(|text| !text.is_empty());
    match (answer, &asking.proposal) {
        (Answer::Deny { reason }, _) => Ok(Answer::Deny { reason: restore(reason) }),
        (Answer::Choices { choices }, Proposal::Questions { questions })
            if choices.len() == questions.len()
                && questions.iter().zip(&choices).all(|(asked, choice)| asked.answer(choice).is_some()) =>
        {
            Ok(Answer::Choices {
                choices: choices.into_iter().map(|choice| Choice { text: restore(choice.text), ..choice }).collect(),
            })
        }
        (_, Proposal::Questions { .. }) => Err(Error::invalid("Each question needs an option or some text.")),
        (Answer::Choices { .. }, _) => Err(Error::invalid("This request can only be allowed or denied.")),
        (Answer::Remember { registries, .. }, _)
            if asking.rules.is_empty() || (registries && asking.registries().is_empty()) =>
        {
            Err(Error::invalid("This request has no such rule to save.").hint("Allow it once."))
        }
        (Answer::Remember { minutes: Some(0), .. } | Answer::Remember { uses: Some(0), .. }, _) => {
            Err(Error::invalid("A saved approval lasts for at least one minute and one use."))
        }
        (Answer::Remember { minutes: Some(minutes), .. }, _) if minutes > MAX_MINUTES => {
            Err(Error::invalid("A time limit is at most a year.").hint("Leave it out for no limit."))
        }
        (answer, _) => Ok(answer),
    }
}
