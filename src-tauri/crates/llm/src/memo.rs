//! What one request leaves for the next.

use bytes::Bytes;

use crate::body::Body;
use crate::concession::{self, Conceded, Concession};
use crate::prompt::Prompt;
use crate::wire::ollama::{self, Shown};
use crate::{Effort, Endpoint, Error, ErrorKind, Facts, Protocol, Request};

/// It serves one model and one conversation that only grows at its end.
#[derive(Default)]
pub struct Memo {
    conceded: Conceded,
    /// That of the last request.
    effort: Option<Effort>,
    shown: Option<Shown>,
    body: Option<Body>,
}

impl Memo {
    /// The request's facts, with what an Ollama server adds. It is asked once.
    pub(crate) async fn facts(&mut self, endpoint: &Endpoint, request: Request<'_>) -> Result<Facts, Error> {
        if endpoint.protocol != Protocol::Ollama {
            return Ok(*request.facts);
        }
        let shown = match self.shown {
            Some(shown) => shown,
            None => *self.shown.insert(ollama::show(endpoint, request.model).await?),
        };
        if !shown.tools && !request.tools.is_empty() {
            return Err(Error::new(ErrorKind::NoTools, format!("{} cannot call tools.", request.model)));
        }
        Ok(shown.added_to(*request.facts))
    }

    pub(crate) fn body(&mut self, protocol: Protocol, request: Request<'_>) -> Bytes {
        // The server may have objected to that level alone.
        if std::mem::replace(&mut self.effort, request.effort) != request.effort {
            self.conceded.parts.retain(|part| *part != Concession::ReasoningOptions);
        }
        let prompt = Prompt { protocol, request, conceded: &self.conceded };
        self.body.take_if(|body| !body.leads_to(&prompt));
        self.body.get_or_insert_with(|| Body::new(&prompt)).write(&prompt)
    }

    /// Gives up a part of `sent` that `error` points to, and says whether there was one.
    pub(crate) fn concede(&mut self, protocol: Protocol, request: Request<'_>, sent: &Bytes, error: &Error) -> bool {
        let prompt = Prompt { protocol, request, conceded: &self.conceded };
        // A concession that is made already, or that has nothing to remove, leaves the body as it is.
        let changes_body = |conceded: &Conceded| {
            let prompt = Prompt { conceded, ..prompt };
            Body::new(&prompt).write(&prompt) != sent
        };
        let Some(conceded) = concession::cures(error, &prompt).into_iter().find(changes_body) else { return false };
        tracing::info!(?conceded, status = error.status, "sending the request again without a part");
        self.conceded = conceded;
        true
    }
}
