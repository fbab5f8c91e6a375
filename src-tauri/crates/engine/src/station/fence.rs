//! What the agent's browser and monitors can connect to: the thread's own servers, and approved hosts.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex, Weak};

use tokio::net::TcpStream;
use treadle_api::{ItemId, Mode, RuleKind};
use treadle_net::proxy::{Guard, Refusal};
use url::{Host, Url};

use super::{Program, Station};
use crate::lock;
use crate::run::Run;
use crate::sandbox::Doorman;

const MAX_REFUSALS: usize = 200;

/// What `localhost` stands for.
pub enum Reach {
    Jobs,
    Only(Arc<Program>),
}

/// It never asks by itself, since one page can name a hundred hosts.
pub struct Fence {
    door: Doorman,
    reach: Reach,
    /// Those that a call has named in Full mode. They hold while that lasts.
    opened: Mutex<HashSet<String>>,
    refusals: Mutex<BTreeMap<String, String>>,
}

impl Fence {
    pub fn new(station: Weak<Station>, reach: Reach) -> Self {
        Self { door: Doorman { station, asks: false }, reach, opened: Mutex::default(), refusals: Mutex::default() }
    }

    /// Decides on the address that a call names, and asks if need be. The error is for the model.
    pub async fn approve(&self, run: &Arc<Run>, item: &ItemId, url: &Url) -> Result<(), String> {
        let (Some(host), Some(port)) = (url.host_str(), url.port_or_known_default()) else { return Ok(()) };
        let is_loopback = match url.host() {
            Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            _ => host == "localhost" || host.ends_with(".localhost"),
        };
        if is_loopback {
            return Ok(());
        }
        if self.is_free_to_open(host) {
            lock(&self.opened).insert(host.into());
            return Ok(());
        }
        run.network.begin(item, url.as_str());
        let is_admitted = Doorman { station: self.door.station.clone(), asks: true }.admits(host, port).await;
        let remark = run.network.finish().await.into_iter().find(|remark| remark.starts_with(host));
        if is_admitted { Ok(()) } else { Err(remark.unwrap_or_else(|| format!("{host} {}.", Refusal::NotAllowed))) }
    }

    fn is_free_to_open(&self, host: &str) -> bool {
        self.door.rules().is_some_and(|access| {
            let is_named = |kind| access.resolved.of(kind).any(|listed| listed.rule.names_host(host));
            access.mode == Mode::Full && !is_named(RuleKind::Deny) && !is_named(RuleKind::Ask)
        })
    }

    /// Why, if it is this that has kept the host from being reached.
    pub fn take_refusal(&self, host: &str) -> Option<String> {
        lock(&self.refusals).remove(host)
    }
}

impl Guard for Fence {
    async fn admits(&self, host: &str, port: u16) -> bool {
        let was_opened = lock(&self.opened).contains(host);
        (was_opened && self.is_free_to_open(host)) || self.door.admits(host, port).await
    }

    fn may_be_private(&self, host: &str) -> bool {
        self.door.may_be_private(host)
    }

    fn note_refusal(&self, host: &str, refusal: &Refusal) {
        let mut refusals = lock(&self.refusals);
        if refusals.len() == MAX_REFUSALS {
            refusals.clear();
        }
        refusals.insert(host.into(), refusal.to_string());
    }

    async fn loopback(&self, port: u16) -> Option<Result<TcpStream, Refusal>> {
        let Some(station) = self.door.station.upgrade() else { return Some(Err(Refusal::NotAllowed)) };
        let (own, whose) = match &self.reach {
            Reach::Jobs => (station.connect(port).await, "no job of this thread listens"),
            Reach::Only(program) => {
                program.ports().await;
                (program.connect(port).await, "the application does not listen")
            }
        };
        let is_granted = || {
            station
                .rules()
                .is_ok_and(|access| access.resolved.of(RuleKind::HostPort).any(|it| it.rule.port() == Some(port)))
        };
        let connected = match own {
            Some(connected) => connected,
            None if is_granted() => TcpStream::connect(("localhost", port)).await,
            None => Err(std::io::Error::other(format!("{whose} on port {port}"))),
        };
        Some(connected.map_err(|error| Refusal::Unreachable(error.to_string())))
    }
}
