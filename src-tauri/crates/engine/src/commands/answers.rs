//! Answering a request.

use treadle_api::*;
use treadle_store::ThreadRecord;
use treadle_workspace::{ContentHash, Text};

use super::messages::within_limit;
use crate::engine::open_workspace;
use crate::run::Asking;
use crate::secrets::masked_json;
use crate::tools::Proposal;
use crate::view::restore_edit;
use crate::{Engine, Error, Result};

const MAX_MINUTES: u32 = 366 * 24 * 60;

pub async fn answer_request(engine: &Engine, input: AnswerRequest) -> Result<()> {
    let stale = || Error::new(ErrorCode::Stale, "That request is not open any more.");
    let request = engine.store.request(&input.request)?.ok_or_else(stale)?;
    let thread = engine.store.thread(&request.thread)?;
    let projection = engine.projection(Some(&thread.workspace));
    let asking: Asking = serde_json::from_str(&request.body)?;
    if let (Proposal::Plan { revision, has_cards, .. }, None) = (&asking.proposal, &request.answer) {
        return super::plans::answer(engine, &request, *revision, *has_cards, input.answer).await;
    }
    let answer = match input.answer {
        Answer::Amend { text } => Answer::Amend {
            text: restore_edit(&proposed(engine, &thread, &asking)?, within_limit(&text)?, &projection)?,
        },
        answer => fitted(answer, &asking, &projection)?,
    };
    // A live run needs only the answer, even if its key is in another host's environment.
    let model = if thread.is_running() { None } else { Some(engine.model_of(&thread).await?) };
    // No run may have been there to see the time pass.
    let is_late = request.expires_at.is_some_and(|at| at <= treadle_store::now());
    let answer = if is_late { Asking::UNANSWERED.into() } else { masked_json(&engine.masker, &answer)? };
    if !engine.store.answer(&request, within_limit(&answer)?)? {
        return Err(stale());
    }
    if let Some(model) = model {
        engine.wake(&thread.id, model, None, || Ok(engine.store.request(&request.id)?.is_some())).await?;
    }
    if is_late { Err(Error::new(ErrorCode::Stale, "That request has timed out.")) } else { Ok(()) }
}

pub async fn proposed_text(engine: &Engine, OfRequest { request }: OfRequest) -> Result<Shown> {
    let request = engine.store.request(&request)?.ok_or_else(|| Error::stale("That request is not open any more."))?;
    let thread = engine.store.thread(&request.thread)?;
    let text = proposed(engine, &thread, &serde_json::from_str(&request.body)?)?;
    Ok(engine.projection(Some(&thread.workspace)).text(&text.lines().collect::<Vec<_>>().join("\n")))
}

/// The masked file as the edit would leave it. The request has only its diff.
fn proposed(engine: &Engine, thread: &ThreadRecord, asking: &Asking) -> Result<String> {
    let Proposal::Edit { path, diff, fingerprint, .. } = &asking.proposal else {
        return Err(Error::invalid("Only an edit of one file can be amended."));
    };
    let before = open_workspace(&thread.workspace)?
        .resolve_anywhere(path)
        .ok()
        .and_then(|file| file.read().ok())
        .unwrap_or_default();
    if !fingerprint.starts_with(&ContentHash::of(&before).to_string()) {
        return Err(Error::stale("The file has changed since the agent proposed this."));
    }
    let text = Text::decode(&before).ok().and_then(|text| diff.applied_to(&engine.masker.mask(text.as_str())));
    text.filter(|text| text.len() <= limits::MESSAGE_BYTES / 2)
        .ok_or_else(|| Error::invalid("That file is too large to amend here."))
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
