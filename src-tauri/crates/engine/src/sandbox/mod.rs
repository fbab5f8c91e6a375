//! A thread's sandbox: started for a command, replaced when its policy changes, and ended with its last run or job.

mod explain;
mod network;
mod policy;
mod scratch;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use tokio::task::JoinSet;
use treadle_exec::Variables;
use treadle_exec::sandbox::{Kind, Probe, Sandbox, probe};
use treadle_net::proxy::{self, Upstream};

pub use self::explain::Attempt;
pub use self::network::{Doorman, Network, REGISTRIES};
use self::policy::Plan;
use crate::Engine;
use crate::access::Access;
use crate::run::Run;

/// Each holds a launcher and its mounts.
const MAX_SANDBOXES: usize = 8;

/// The newest is the one in use. An older one is kept only while a job or a command's leftovers run in it.
#[derive(Default)]
pub struct Sandboxes(Vec<Arc<Running>>);

pub struct Running {
    pub sandbox: Sandbox,
    plan: Plan,
    /// A mount is lost when its file is replaced, and could not be made for one that did not exist.
    inodes: Vec<(PathBuf, Option<u64>)>,
    /// Which of the thread's sets of cache layers it writes to.
    slot: usize,
    /// The agent's commands have run in it.
    is_shared: bool,
    _doors: JoinSet<io::Result<()>>,
}

impl Engine {
    pub(crate) async fn try_sandboxes(&self) -> &Probe {
        self.probed.get_or_init(|| probe(self.processes.launcher(), self.data_folder())).await
    }
}

impl Sandboxes {
    /// The one for a command with this access, and whether an older one is still in use beside it.
    pub async fn get(
        &mut self,
        run: &Arc<Run>,
        access: &Arc<Access>,
        kind: Kind,
        variables: &Variables,
    ) -> io::Result<(Arc<Running>, bool)> {
        let plan = Plan::of(access, kind, variables);
        if let Some(current) = self.0.last().filter(|it| it.is_shared && it.plan == plan && it.is_intact()) {
            return Ok((current.clone(), false));
        }
        run.forget_ended_leftovers();
        self.end_unused().await;
        let running = Arc::new(Running { is_shared: true, ..self.start(run, access, plan, kind, variables).await? });
        let has_older = self.0.iter().any(|it| it.is_shared) && kind == Kind::Bubblewrap;
        self.0.push(running.clone());
        Ok((running, has_older))
    }

    /// A new one that no other command is run in, so its ports are all free.
    pub async fn get_apart(
        &mut self,
        run: &Arc<Run>,
        access: &Arc<Access>,
        kind: Kind,
        variables: &Variables,
    ) -> io::Result<Arc<Running>> {
        run.forget_ended_leftovers();
        self.end_unused().await;
        let running = Arc::new(self.start(run, access, Plan::of(access, kind, variables), kind, variables).await?);
        self.0.insert(0, running.clone());
        Ok(running)
    }

    async fn start(
        &self,
        run: &Arc<Run>,
        access: &Arc<Access>,
        plan: Plan,
        kind: Kind,
        variables: &Variables,
    ) -> io::Result<Running> {
        let is_free = |slot: &usize| self.0.iter().all(|it| it.slot != *slot);
        let slot = (0..MAX_SANDBOXES)
            .find(is_free)
            .ok_or_else(|| io::Error::other("too many earlier sandboxes still have processes running"))?;
        let (walked, inputs) = (plan.clone(), (access.clone(), variables.clone()));
        let policy = tokio::task::spawn_blocking(move || walked.complete(&inputs.0, &inputs.1, slot)).await??;
        let (sandbox, doors) = Sandbox::start(run.engine.processes.launcher(), kind, &policy).await?;
        let mut tasks = JoinSet::new();
        tasks.spawn(proxy::serve(
            doors.proxy,
            upstream(variables),
            Arc::new(Doorman { station: Arc::downgrade(&run.station), asks: true }),
        ));
        doors.host_ports.into_iter().for_each(|listener| drop(tasks.spawn(proxy::forward(listener))));
        let mounted = policy.hidden.into_iter().chain(policy.read_only).chain(policy.reserved);
        let inodes = mounted.map(|path| (path.clone(), inode(&path))).collect();
        run.engine.sweep_scratch();
        Ok(Running { sandbox, plan, inodes, slot, is_shared: false, _doors: tasks })
    }

    /// Ends those that no command, leftover or job holds.
    pub async fn end_unused(&mut self) {
        for running in std::mem::take(&mut self.0) {
            match Arc::try_unwrap(running) {
                Ok(unused) => unused.sandbox.end().await,
                Err(used) => self.0.push(used),
            }
        }
    }
}

impl Running {
    fn is_intact(&self) -> bool {
        self.sandbox.is_running() && self.inodes.iter().all(|(path, then)| inode(path) == *then)
    }
}

/// The user's own proxies.
pub fn upstream(variables: &Variables) -> Upstream {
    Upstream::from_variables(|name| Some(variables.get(std::ffi::OsStr::new(name))?.to_str()?.into()))
}

fn inode(path: &std::path::Path) -> Option<u64> {
    path.symlink_metadata().ok().map(|found| treadle_workspace::identity(&found).1)
}
