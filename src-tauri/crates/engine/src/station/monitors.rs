//! Wakes a thread when a job prints a line or ends, or when a WebSocket brings a message.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use regex_automata::meta::Regex;
use tokio_util::sync::CancellationToken;
use treadle_api::{CommandEnd, EndReason, ItemId, MessageId};
use treadle_exec::keep_ends;
use treadle_net::{proxy, websocket};
use treadle_store::List;
use url::Url;

use super::fence::{Fence, Reach};
use super::tape::matching_lines;
use super::{Station, Tape, spelled_end};
use crate::log::{Event, History};
use crate::run::{Run, Terms};
use crate::sandbox::upstream;
use crate::secrets::masked_json;
use crate::tools::Refusal;
use crate::{Result, lock};

const MAX_MONITORS: usize = 8;
/// Each can cost a run.
const MAX_FIRINGS: usize = 20;
/// What comes this soon after a first line is told with it.
const GATHER: Duration = Duration::from_millis(500);
const TOLD_BYTES: usize = 4000;
const CONNECT_DEADLINE: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Monitors {
    count: u32,
    active: Vec<Monitor>,
}

#[derive(Clone)]
pub struct Monitor {
    pub number: u32,
    pub job: Option<u32>,
    /// The job's command, or the address.
    pub source: String,
    pub pattern: Option<String>,
    pub expires_at: u64,
    pub stop: CancellationToken,
}

/// The things to tell of. It ends with its source.
pub struct Feed(BoxStream<'static, String>);

impl Feed {
    /// The matching lines from a position on, and then the job's end unless it was stopped.
    pub fn of_job(tape: &Tape, from: u64, pattern: Option<Regex>) -> Self {
        let mut reel = tape.follow();
        reel.mark_changed();
        let batches = stream::unfold(Some((reel, from, pattern)), |state| async {
            let (mut reel, from, pattern) = state?;
            reel.changed().await.ok()?;
            let (mut lines, next, end) = {
                let reel = reel.borrow_and_update();
                let lines = pattern.as_ref().map(|pattern| matching_lines(reel.since(from).0, pattern));
                (lines.unwrap_or_default(), reel.length(), reel.is_over.then(|| reel.end.clone()))
            };
            let news = end.as_ref().filter(|end| **end != Some(CommandEnd::Stopped));
            lines.extend(news.map(|end| format!("[The job {}.]", spelled_end(end.as_ref()))));
            Some((stream::iter(lines), end.is_none().then_some((reel, next, pattern))))
        });
        Self(batches.flatten().fuse().boxed())
    }

    pub async fn of_socket(
        run: &Arc<Run>,
        item: &ItemId,
        url: &Url,
        pattern: Option<Regex>,
    ) -> std::result::Result<Self, Refusal> {
        let fence = Fence::new(Arc::downgrade(&run.station), Reach::Jobs);
        fence.approve(run, item, url).await.map_err(Refusal)?;
        let (host, port) = (url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default());
        let connect = async {
            let stream = proxy::dial(host, port, &upstream(&run.engine.processes.variables().await), &fence).await;
            Ok::<_, Refusal>(
                websocket::listen(url, stream.map_err(|refusal| Refusal(format!("{host} {refusal}.")))?).await?,
            )
        };
        let messages = tokio::time::timeout(CONNECT_DEADLINE, connect)
            .await
            .map_err(|_| Refusal(format!("{host} did not answer in time.")))??;
        let is_wanted = move |text: &String| std::future::ready(pattern.as_ref().is_none_or(|it| it.is_match(text)));
        let texts = messages.scan((), |(), message| std::future::ready(message.ok())).filter(is_wanted);
        Ok(Self(texts.chain(stream::iter(["[The connection has closed.]".into()])).fuse().boxed()))
    }
}

impl Station {
    pub fn monitors(&self) -> Vec<Monitor> {
        lock(&self.monitors).active.iter().filter(|monitor| !monitor.stop.is_cancelled()).cloned().collect()
    }

    /// Says whether there was one.
    pub fn stop_monitor(&self, number: u32) -> bool {
        self.monitors().iter().find(|monitor| monitor.number == number).map(|monitor| monitor.stop.cancel()).is_some()
    }

    /// Returns the number that it gives the monitor.
    pub fn add_monitor(self: &Arc<Self>, monitor: Monitor, feed: Feed) -> std::result::Result<u32, Refusal> {
        let mut monitors = lock(&self.monitors);
        if monitors.active.len() >= MAX_MONITORS {
            return Err(Refusal(format!("{MAX_MONITORS} monitors are set already. Stop one first.")));
        }
        monitors.count += 1;
        let monitor = Monitor { number: monitors.count, ..monitor };
        monitors.active.push(monitor.clone());
        self.engine.stir();
        // The app stays for a monitor when its window is closed, as it does for a run.
        let running = self.engine.running.subscribe();
        self.spawn(|station, quit| async move {
            let watched =
                quit.run_until_cancelled(monitor.stop.run_until_cancelled(station.watch(&monitor, feed))).await;
            if let Some(Some(Err(error))) = watched {
                tracing::warn!(%error, "a monitor has failed");
            }
            lock(&station.monitors).active.retain(|other| other.number != monitor.number);
            station.engine.stir();
            drop(running);
        });
        Ok(monitors.count)
    }

    async fn watch(self: &Arc<Self>, monitor: &Monitor, Feed(mut feed): Feed) -> Result<()> {
        let left = || Duration::from_millis(monitor.expires_at.saturating_sub(treadle_store::now()));
        let mut ending = "has fired as often as one may";
        for _ in 0..MAX_FIRINGS {
            let mut text = match tokio::time::timeout(left(), feed.next()).await {
                Ok(Some(first)) => first,
                Ok(None) => return Ok(()),
                Err(_) => {
                    ending = "has expired";
                    break;
                }
            };
            let mut more = std::pin::pin!(feed.by_ref().take_until(tokio::time::sleep(GATHER)));
            let mut left_out = 0;
            while let Some(line) = more.next().await {
                // What is said of the source's end is short, and always fits.
                match text.len() < TOLD_BYTES || line.starts_with("[The ") && text.len() < 2 * TOLD_BYTES {
                    true => text += &format!("\n{line}"),
                    false => left_out += 1,
                }
                tokio::task::consume_budget().await;
            }
            let mut text: String = keep_ends(&self.engine.masker.mask(&text), 2 * TOLD_BYTES).into();
            text.extend((left_out > 0).then(|| format!("\n[{left_out} more are left out.]")));
            self.tell(&Event::Monitored { source: monitor.source.clone(), text })?;
        }
        let notice = (
            format!("monitor {}", monitor.number).into(),
            Some(format!("Monitor {} {ending}, and is off.", monitor.number).into()),
        );
        Ok(self.engine.store.edit_list(List::Notices(&self.thread), &[notice])?)
    }

    fn tell(self: &Arc<Self>, event: &Event) -> Result<()> {
        let key = MessageId::random().as_str().as_bytes().to_vec();
        let entry = (key.clone(), Some(masked_json(&self.engine.masker, event)?.into()));
        self.engine.store.edit_list(List::Mail(&self.thread), &[entry])?;
        self.spawn(|station, quit| async move {
            if let Some(Err(error)) = quit.run_until_cancelled(station.wake_for(&key)).await {
                tracing::warn!(%error, "a monitor could not wake its thread");
            }
        });
        Ok(())
    }

    /// Returns once the agent has the mail, or cannot be woken for it. It then gets it when it next works.
    async fn wake_for(&self, key: &[u8]) -> Result<()> {
        let (engine, thread) = (&self.engine, &self.thread);
        let (store, mut listener) = (&engine.store, engine.store.bus().listen());
        let is_unread = || Result::Ok(store.list(List::Mail(thread))?.iter().any(|(other, _)| other == key));
        while is_unread()? {
            let Some(lease) = store.lease(thread)? else {
                // A lease is let go with no signal.
                tokio::time::timeout(GATHER, listener.change_to(thread)).await.ok();
                continue;
            };
            // A thread that the user has stopped, or that waits for them, stays as it is. A command of their own since
            // then changes nothing about that.
            let has_finished =
                store.thread(thread)?.last_run.is_some_and(|run| run.reason == Some(EndReason::Completed))
                    && History::read(store, thread)?.kept.is_finished;
            if has_finished && is_unread()? && store.queue(thread)?.is_empty() && store.request_of(thread)?.is_none() {
                engine.start_run(lease, None, Terms { is_woken: true, ..Terms::default() })?;
            }
            break;
        }
        Ok(())
    }
}
