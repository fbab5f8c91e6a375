//! A thread's browser, and the proxy that is its only way out.

use std::ffi::OsStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{MappedMutexGuard, MutexGuard};
use tokio_util::sync::{CancellationToken, DropGuard};
use treadle_api::ItemId;
use treadle_connect::browser::{Action, Browser, Launch, Observation, find_program};
use treadle_net::proxy;
use url::Url;

use super::Station;
use super::fence::{Fence, Reach};
use crate::run::Run;
use crate::sandbox::upstream;
use crate::tools::Refusal;

/// A browser takes far more memory than all of Treadle, so one that is not used is closed.
const IDLE: Duration = Duration::from_secs(10 * 60);
const MAX_BLOCKED: usize = 10;
/// All that it gets of the environment.
const VARIABLES: [&str; 6] = ["PATH", "LANG", "LC_ALL", "TZ", "FONTCONFIG_PATH", "LD_LIBRARY_PATH"];

pub struct Session {
    pub browser: Browser,
    fence: Arc<Fence>,
    used_at: Instant,
    closed: CancellationToken,
    _close: DropGuard,
}

impl Session {
    pub async fn start(station: &Arc<Station>, reach: Reach) -> Result<Self, Refusal> {
        let (engine, fence) = (&station.engine, Arc::new(Fence::new(Arc::downgrade(station), reach)));
        let mut variables = engine.processes.variables().await;
        let search_path =
            treadle_exec::search_path_without(&variables, |folder| folder.starts_with(station.workspace.root()));
        let program = find_program(engine.settings()?.browser.as_deref(), &search_path)?;

        let (listener, closed) = (std::net::TcpListener::bind(("127.0.0.1", 0))?, CancellationToken::new());
        let (proxy_port, _close) = (listener.local_addr()?.port(), closed.clone().drop_guard());
        tokio::spawn(closed.clone().run_until_cancelled_owned(proxy::serve(
            listener,
            upstream(&variables),
            fence.clone(),
        )));

        variables.retain(|name, _| VARIABLES.iter().any(|kept| name == OsStr::new(kept)));
        variables.insert("PATH".into(), search_path);
        // No sandbox can write here, as one could in the thread's temporary folder.
        let folder = engine.scratch_of(&station.thread).join("browsers");
        treadle_store::create_private_folder(&folder)?;
        let masker = engine.masker.clone();
        let mask = Arc::new(move |text: &str| masker.mask(text).into_owned());
        let browser = Browser::launch(
            &engine.processes,
            Launch { program: &program, folder: &folder, proxy_port, variables, mask },
        )
        .await?;
        Ok(Self { browser, fence, used_at: Instant::now(), closed, _close })
    }

    /// Either way, the text names the hosts that Treadle kept the page from.
    pub async fn perform(&mut self, run: &Arc<Run>, item: &ItemId, action: &Action) -> Result<Observation, String> {
        if let Action::Open { url, .. } = action
            && let Ok(url) = Url::parse(url)
            && ["http", "https"].contains(&url.scheme())
        {
            self.fence.approve(run, item, &url).await?;
        }
        let performed = self.browser.perform(action).await;
        let blocked = self.blocked();
        match performed {
            Ok(seen) => Ok(Observation { text: seen.text + &blocked, ..seen }),
            Err(error) => Err(error.to_string() + &blocked),
        }
    }

    pub fn blocked(&self) -> String {
        let remark = |host: String| Some(format!("\n[Treadle's proxy: {host} {}.]", self.fence.take_refusal(&host)?));
        self.browser.take_failed_hosts().into_iter().filter_map(remark).take(MAX_BLOCKED).collect()
    }

    pub async fn close(self) -> bool {
        self.browser.close().await
    }
}

impl Station {
    /// None if it has no browser, and is not to start one.
    pub async fn browser(self: &Arc<Self>, starts: bool) -> Result<Option<MappedMutexGuard<'_, Session>>, Refusal> {
        let mut slot = self.browser.lock().await;
        slot.take_if(|session| !session.browser.is_running());
        if slot.is_none() && starts {
            let closed = slot.insert(Session::start(self, Reach::Jobs).await?).closed.clone();
            self.spawn(|station, quit| async move {
                if closed.run_until_cancelled(quit.run_until_cancelled(station.until_browser_is_idle())).await.is_some()
                {
                    station.close_browser().await;
                }
            });
        }
        slot.iter_mut().for_each(|session| session.used_at = Instant::now());
        Ok(MutexGuard::try_map(slot, Option::as_mut).ok())
    }

    async fn until_browser_is_idle(&self) {
        let mut left = IDLE;
        while !left.is_zero() {
            tokio::time::sleep(left).await;
            left = IDLE
                .saturating_sub(self.browser.lock().await.as_ref().map_or(IDLE, |session| session.used_at.elapsed()));
        }
    }

    /// Says whether its processes were seen to be gone. None if there was none.
    pub async fn close_browser(&self) -> Option<bool> {
        let mut slot = self.browser.lock().await;
        Some(slot.take()?.close().await)
    }
}
