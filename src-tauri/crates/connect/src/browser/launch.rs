//! Finding a browser, and starting it with a profile of its own and no way out but a proxy.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::json;
use treadle_exec::{Invocation, Processes, Variables, keep_ends, programs};

use super::pipe::Pipe;
use super::record::Record;
use super::{Browser, BrowserError, Result};
use crate::lock;

const PROGRAMS: [&str; 6] = [
    "chromium",
    "google-chrome",
    "google-chrome-stable",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
];
/// Chrome reads commands from descriptor 3 and answers on 4. The first argument is a file for what it prints.
const WIRING: &str = r#"log=$1; shift; exec "$@" 3<&0 4>&1 </dev/null >"$log" 2>&1"#;
const FLAGS: [&str; 19] = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-gpu",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-breakpad",
    "--password-store=basic",
    "--use-mock-keychain",
    // It would keep pages alive that a navigation has left, and their nodes' numbers with them.
    "--disable-features=BackForwardCache,AutofillServerCommunication,OptimizationHints,Translate,NetworkTimeServiceQuerying",
    // These four leave no way round the proxy.
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--window-size=1280,800",
];
const COMPLAINT_BYTES: usize = 1000;

pub struct Launch<'a> {
    pub program: &'a Path,
    /// Its profile is a new folder in this one.
    pub folder: &'a Path,
    pub proxy_port: u16,
    /// Its whole environment but for the home folder, which is its profile.
    pub variables: Variables,
    pub mask: super::Mask,
}

/// `named` is a path, or a name to look for in `search_path`.
pub fn find_program(named: Option<&str>, search_path: &OsStr) -> Result<PathBuf> {
    if cfg!(windows) {
        // No shell there can hand it the two descriptors.
        return Err(BrowserError::Start("Treadle cannot drive one on Windows.".into()));
    }
    let names = named.map_or_else(|| PROGRAMS.to_vec(), |name| vec![name]);
    names.into_iter().find_map(|name| programs::find(name, search_path)).ok_or_else(|| match named {
        Some(name) => {
            BrowserError::Start(format!("the settings name {name} as the browser, and there is no such program."))
        }
        None => BrowserError::NotInstalled,
    })
}

impl Browser {
    pub async fn launch(
        processes: &Processes,
        Launch { program, folder, proxy_port, mut variables, mask }: Launch<'_>,
    ) -> Result<Self> {
        let unstarted = |error: std::io::Error| BrowserError::Start(format!("{error}."));
        let profile = tempfile::Builder::new().prefix("browser-").tempdir_in(folder).map_err(unstarted)?;
        let log = profile.path().join("log");
        let mut argv: Vec<OsString> =
            vec!["/bin/sh".into(), "-c".into(), WIRING.into(), "sh".into(), log.clone().into(), program.into()];
        argv.extend(FLAGS.map(OsString::from));
        argv.push(format!("--proxy-server=http://127.0.0.1:{proxy_port}").into());
        argv.push(OsString::from_iter(["--user-data-dir=".as_ref(), profile.path().as_os_str()]));
        // Chrome does not start as root with its own sandbox on.
        #[cfg(unix)]
        argv.extend(rustix::process::geteuid().is_root().then(|| "--no-sandbox".into()));
        variables.insert("HOME".into(), profile.path().into());
        let invocation =
            Invocation { variables: Some(variables), ..Invocation::new(argv, profile.path(), Duration::MAX) };
        let record = Arc::new(Mutex::new(Record::default()));
        let (heard, own_mask) = (record.clone(), mask.clone());
        let pipe = Pipe::open(processes, invocation, move |event| lock(&heard).hear(&super::masked(event, &own_mask)))
            .await
            .map_err(unstarted)?;
        let mut browser = Self {
            pipe,
            record,
            mask,
            sessions: Default::default(),
            tab: String::new(),
            refs: Default::default(),
            profile,
        };
        match browser.set_up().await {
            Err(BrowserError::Gone) => {
                let said = String::from_utf8_lossy(&std::fs::read(log).unwrap_or_default()).into_owned();
                Err(BrowserError::Start(format!("it exited. {}", keep_ends(said.trim(), COMPLAINT_BYTES))))
            }
            started => started.map(|()| browser),
        }
    }

    async fn set_up(&mut self) -> Result<()> {
        self.pipe.call(None, "Browser.setDownloadBehavior", json!({"behavior": "deny"})).await?;
        self.pipe.call(None, "Target.setDiscoverTargets", json!({"discover": true})).await?;
        self.new_tab().await
    }
}
