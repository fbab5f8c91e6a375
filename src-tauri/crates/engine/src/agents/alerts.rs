//! Desktop notifications, for the threads of every host.

use std::collections::HashSet;
use std::time::Duration;

use treadle_api::{EndReason, MergeState, ThreadId};
use treadle_store::ThreadRecord;

use crate::{Engine, Result, lock};

const PACE: Duration = Duration::from_millis(300);
/// More than this many at once become one.
const MAX_AT_ONCE: usize = 3;

/// Its text has passed the projection, since other programs can read it.
#[derive(Debug, Clone, PartialEq)]
pub struct Alert {
    pub title: String,
    pub body: String,
    /// What a click opens.
    pub thread: Option<ThreadId>,
}

/// Something that is worth one notification.
struct News {
    /// The id of its request, run or merge.
    key: String,
    thread: ThreadRecord,
    body: &'static str,
    /// The Agents view shows it where it cannot be missed.
    is_in_inbox: bool,
}

impl Engine {
    pub(crate) fn alert_when_due(&self) {
        let (engine, mut listener) = (self.clone(), self.store.bus().listen());
        let keys = |news: &[News]| news.iter().map(|news| news.key.clone()).collect::<HashSet<_>>();
        let mut known = keys(&self.news().unwrap_or_default());
        tokio::spawn(self.quit.clone().run_until_cancelled_owned(async move {
            loop {
                listener.any_change(PACE).await;
                let alert = async {
                    let mut news = engine.news()?;
                    let earlier = std::mem::replace(&mut known, keys(&news));
                    news.retain(|news| !earlier.contains(&news.key));
                    engine.alert(news).await
                };
                if let Err(error) = alert.await {
                    tracing::warn!(%error, "a notification could not be made");
                }
            }
        }));
    }

    fn news(&self) -> Result<Vec<News>> {
        let asks = self.inbox()?.into_iter().map(|(request, thread)| News {
            key: request.id.to_string(),
            thread,
            body: "Needs you.",
            is_in_inbox: true,
        });
        let ends = self.store.all_threads()?.into_iter().filter_map(|thread| {
            // The others are a subagent's, a fork's first, or only ran the user's own command.
            let run = thread.last_run.as_ref().filter(|run| run.is_admitted)?;
            let body = match run.reason? {
                // Its plan is in the inbox.
                EndReason::Completed if thread.is_waiting => return None,
                EndReason::Completed => "Finished.",
                EndReason::Blocked => "Blocked, and needs you.",
                EndReason::Failed => "Failed.",
                EndReason::ChecksFailed => "Finished, and its checks fail.",
                EndReason::OverBudget => "Stopped at a budget.",
                EndReason::NoProgress => "Stopped, as it kept repeating itself.",
                EndReason::Stopped | EndReason::Interrupted => return None,
            };
            Some(News { key: run.id.to_string(), thread, body, is_in_inbox: false })
        });
        let mut news: Vec<_> = asks.chain(ends).collect();
        for merge in self.store.listed_merges()?.into_iter().filter(|merge| !merge.is_open()) {
            let body = if merge.state == MergeState::Merged { "Merged." } else { "Could not be merged." };
            news.push(News {
                key: merge.id.to_string(),
                thread: self.store.thread(&merge.thread)?,
                body,
                is_in_inbox: true,
            });
        }
        Ok(news)
    }

    async fn alert(&self, mut news: Vec<News>) -> Result<()> {
        if news.is_empty() || self.preferences()?.notifications_off {
            return Ok(());
        }
        if self.natively(|native| native.is_focused()).await? {
            let in_view = lock(&self.in_view);
            news.retain(|news| {
                in_view.thread.as_ref() != Some(&news.thread.id) && !(in_view.inbox && news.is_in_inbox)
            });
        }
        let one = |News { thread, body, .. }: &News| Alert {
            title: self.projection(Some(&thread.workspace)).text(&thread.title).spelled_out(),
            body: (*body).into(),
            thread: Some(thread.id.clone()).filter(|_| !thread.placement.is_hidden),
        };
        let alerts = match news.len() {
            ..=MAX_AT_ONCE => news.iter().map(one).collect(),
            count => vec![Alert {
                title: "Treadle".into(),
                body: format!("{count} agents have news for you."),
                thread: None,
            }],
        };
        self.natively(|native| alerts.into_iter().for_each(|alert| native.notify(alert))).await
    }
}
