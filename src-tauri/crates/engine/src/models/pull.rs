//! Has Ollama download a model.

use std::time::Duration;

use futures_util::{FutureExt, StreamExt, stream};
use tokio::sync::watch;
use treadle_api::{Protocol, PullProgress, Updates};
use treadle_llm::Pulled;

use super::{PULL_OFFER, Provider, split};
use crate::{Engine, Error, Result, view};

const PACE: Duration = Duration::from_millis(100);

impl Engine {
    /// As `provider/model`, from that or from Ollama's own name. With no name, it is the one that Treadle offers.
    pub fn model_to_pull(&self, name: Option<&str>) -> Result<String> {
        let (name, settings) = (name.unwrap_or(PULL_OFFER), self.settings()?);
        let has_provider = split(name).is_ok_and(|(provider, _)| Provider::named(provider, &settings).is_ok());
        Ok(if has_provider { name.into() } else { format!("ollama/{name}") })
    }

    /// Dropping the stream closes the connection, which makes Ollama stop.
    pub(crate) async fn pull(&self, id: &str) -> Result<Updates<PullProgress>> {
        let ((provider, name), settings) = (split(id)?, self.settings()?);
        if Provider::named(provider, &settings)?.protocol() != Protocol::Ollama {
            return Err(Error::invalid(format!("Only Ollama can download a model, and {provider} is not Ollama.")));
        }
        let (connection, name) = (self.connect(provider, &settings).await?, name.to_owned());
        let (so_far, heard) = watch::channel(Pulled::default());
        let download = async move {
            let pulled = treadle_llm::pull(&connection.endpoint, &name, |now| drop(so_far.send_replace(now.clone())));
            pulled.await.map_err(|error| connection.explain(error))
        };
        let updates = stream::unfold(Some((download.boxed(), heard, self.projection(None))), |state| async {
            let (mut download, mut heard, projection) = state?;
            let more = async {
                tokio::time::sleep(PACE).await;
                heard.changed().await
            };
            let last = tokio::select! {
                biased;
                ended = &mut download => match ended {
                    Ok(()) => PullProgress::Done,
                    Err(error) => PullProgress::Failed { error: view::error(&error, &projection) },
                },
                Ok(()) = more => {
                    let Pulled { status, completed_bytes, total_bytes } = heard.borrow().clone();
                    let update = PullProgress::Working { status: projection.text(&status), completed_bytes, total_bytes };
                    return Some((update, Some((download, heard, projection))));
                }
            };
            Some((last, None))
        });
        Ok(updates.boxed())
    }
}
