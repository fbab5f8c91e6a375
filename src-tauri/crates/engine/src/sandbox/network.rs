//! Decides which hosts a thread's sandboxed commands may reach, and asks about new ones.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, Weak};

use treadle_api::{Answer, ItemId, RuleKind};
use treadle_net::proxy::{Guard, Refusal};

use crate::access::{Access, By, Decided, Reason, Ruling};
use crate::run::{Asking, Run};
use crate::station::Station;
use crate::tools::Proposal;
use crate::{Result, lock};

/// Where the common package managers download from.
pub const REGISTRIES: [&str; 14] = [
    "registry.npmjs.org",
    "registry.yarnpkg.com",
    "pypi.org",
    "files.pythonhosted.org",
    "index.crates.io",
    "static.crates.io",
    "proxy.golang.org",
    "sum.golang.org",
    "rubygems.org",
    "index.rubygems.org",
    "repo.maven.apache.org",
    "repo1.maven.org",
    "plugins.gradle.org",
    "api.nuget.org",
];
const TOOL: &str = "Network";
/// A run that has named this many hosts gets no more.
const MAX_HOSTS: usize = 1000;
const MAX_REMARKS: usize = 5;

#[derive(Default)]
pub struct Network {
    /// Held while a host is decided on, so that many connections raise one request.
    deciding: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The command in progress. Without one there is no call to ask about, so a new host is refused.
    command: Option<(ItemId, String)>,
    /// Each decision lasts for the run, and is in the ledger once.
    decided: HashMap<String, Decided>,
    /// What the model is to hear about each host.
    remarks: BTreeMap<String, String>,
}

impl Network {
    pub fn begin(&self, item: &ItemId, command: &str) {
        lock(&self.state).command = Some((item.clone(), command.into()));
    }

    /// Waits for a request that has outlasted the command, and returns what the model should know.
    pub async fn finish(&self) -> Vec<String> {
        lock(&self.state).command = None;
        let _settled = self.deciding.lock().await;
        let remarks = std::mem::take(&mut lock(&self.state).remarks);
        remarks.into_iter().take(MAX_REMARKS).map(|(host, remark)| format!("{host} {remark}.")).collect()
    }

    fn remark(&self, host: &str, remark: String) {
        let remarks = &mut lock(&self.state).remarks;
        if remarks.len() < MAX_REMARKS {
            remarks.entry(host.into()).or_insert(remark);
        }
    }
}

pub struct Doorman {
    pub station: Weak<Station>,
    /// Whether a new host is put to the user, while a call is in progress.
    pub asks: bool,
}

impl Doorman {
    pub fn rules(&self) -> Option<Access> {
        self.station.upgrade()?.rules().ok()
    }

    fn run(&self) -> Option<Arc<Run>> {
        self.station.upgrade()?.run()
    }

    /// Between runs there is nobody to ask, and no ledger in which an approval's uses could be counted.
    fn admits_between_runs(&self, host: &str) -> Option<bool> {
        let (station, access) = (self.station.upgrade()?, self.rules()?);
        let Ruling::Allow { grants, .. } = rule_on(&access, host) else { return Some(false) };
        let saved = station.engine.store.grants(&access.project.id, Some(&station.thread)).ok()?;
        Some(!saved.iter().any(|grant| grants.contains(&grant.id) && grant.uses_left.is_some()))
    }
}

impl Guard for Doorman {
    async fn admits(&self, host: &str, port: u16) -> bool {
        let Some(run) = self.run() else { return self.admits_between_runs(host).unwrap_or(false) };
        let (host, asks) = (host.to_owned(), self.asks);
        // In a task of its own, a request stays open when the command gives up.
        let decided = tokio::spawn(async move { decide(&run, &host, port, asks).await }).await;
        let decided = decided.map_err(Into::into).and_then(|decided| decided);
        decided.inspect_err(|error| tracing::warn!(%error, "a host could not be judged")).unwrap_or(false)
    }

    fn may_be_private(&self, host: &str) -> bool {
        self.rules().is_some_and(|access| {
            access.resolved.of(RuleKind::PrivateDomain).any(|listed| listed.rule.names_host(host))
        })
    }

    fn note_refusal(&self, host: &str, refusal: &Refusal) {
        let run = self.run();
        run.iter().for_each(|run| run.network.remark(host, refusal.to_string()));
        if run.is_none_or(|run| lock(&run.network.state).command.is_none()) {
            self.station.upgrade().iter().for_each(|station| station.tell_jobs_of_refusal(host, &refusal.to_string()));
        }
    }
}

fn rule_on(access: &Access, host: &str) -> Ruling {
    access.rule_on_host(host).unwrap_or_else(|| access.asking(Reason::NewHost, vec![host.into()]))
}

async fn decide(run: &Arc<Run>, host: &str, port: u16, asks: bool) -> Result<bool> {
    let network = &run.network;
    let mut turn = None;
    loop {
        let access = run.rules()?;
        let ruling = rule_on(&access, host);
        let (earlier, count, command) = {
            let state = lock(&network.state);
            (state.decided.get(host).cloned(), state.decided.len(), state.command.clone().filter(|_| asks))
        };
        let is_counted = |by: &By| {
            matches!(by, By::Rule { origin: treadle_config::Origin::Saved | treadle_config::Origin::Thread(_), .. })
        };
        let is_settled = |earlier: &Decided| match &ruling {
            Ruling::Allow { .. } => earlier.allowed,
            Ruling::Refuse { .. } => !earlier.allowed,
            // A rule that has been taken back no longer speaks for the host, but one that this run used up does.
            Ruling::Ask { .. } => {
                !matches!(earlier.by, By::Rule { .. }) || (earlier.allowed && is_counted(&earlier.by))
            }
        };
        if let Some(earlier) = earlier.filter(is_settled) {
            return Ok(tell(network, host, &earlier));
        }
        if turn.is_none() {
            turn = Some(network.deciding.lock().await);
            continue;
        }
        let (allowed, by, saved, used) = match (ruling, command) {
            _ if count >= MAX_HOSTS => return Ok(false),
            (Ruling::Allow { by, grants }, _) => (true, by.unwrap_or(By::Policy), Vec::new(), grants),
            (Ruling::Refuse { by, .. }, _) => (false, by, Vec::new(), Vec::new()),
            (Ruling::Ask { .. }, None) => return Ok(false),
            (Ruling::Ask { .. }, _) if run.is_unattended() => (false, By::Nobody, Vec::new(), Vec::new()),
            (Ruling::Ask { reason, rules }, Some((item, command))) => {
                let asking = Asking {
                    proposal: Proposal::Network { host: host.into(), port, command },
                    reason,
                    rules,
                    confinement: None,
                };
                let _turn = run.asking.lock().await;
                let Some(answer) = run.request(&item, &asking, &access).await? else { return Ok(false) };
                run.close_request(&item)?;
                let saved = asking.grants(answer.as_ref(), &access.project.id, run.owner());
                let is_allowed = matches!(answer, Some(Answer::Allow | Answer::Remember { .. }));
                match &answer {
                    Some(Answer::Deny { reason: Some(reason) }) => {
                        network.remark(host, format!("was denied by the user, who said: {reason}"))
                    }
                    _ if is_allowed && lock(&network.state).command.is_none() => {
                        network.remark(host, "was allowed only after the command had ended, so run it again".into())
                    }
                    _ => {}
                }
                (is_allowed, if answer.is_some() { By::User } else { By::Timeout }, saved, Vec::new())
            }
        };
        let decided = Decided::new(TOOL, host, allowed, by);
        if run.enter(Some(&decided), &saved, &used, None)? {
            lock(&network.state).decided.insert(host.into(), decided.clone());
            return Ok(tell(network, host, &decided));
        }
    }
}

/// Says whether it was allowed, and has the model told if not.
fn tell(network: &Network, host: &str, decided: &Decided) -> bool {
    let remark = match &decided.by {
        _ if decided.allowed => return true,
        By::Rule { rule, .. } => format!("is denied by the rule {rule}"),
        By::Timeout => "was asked about, and the request went unanswered".into(),
        By::Nobody => "is not in sandbox.network.allowedDomains, and nobody is there to allow it".into(),
        _ => "was denied by the user".into(),
    };
    network.remark(host, remark);
    false
}
