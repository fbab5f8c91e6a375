//! Carrying out the calls of a script, and keeping a workflow's so that it can go on from them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc};
use tokio_util::sync::CancellationToken;
use treadle_api::CallStatus;
use treadle_exec::script::{Answer, Call, Script};
use treadle_store::List;
use treadle_workspace::ContentHash;

use super::Run;
use super::queue::own_call;
use super::steps::PARALLEL_CALLS;
use crate::tools::{self, ANSWER, Effect, THREADS_OWN};
use crate::{Engine, Result};

const UNKNOWN: &str =
    "Treadle ended during this call, so its effect is unknown. Check, and run the workflow again to repeat it.";

/// What is stored of one call of a workflow. Add to it, and never change a meaning.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kept {
    Begun,
    Succeeded(String),
    /// By a call that only looks.
    Seen(String),
    Failed(String),
}

struct Calls<'a> {
    run: &'a Arc<Run>,
    /// Calls that change nothing take one place each, and any other takes all. They get them in order.
    places: Semaphore,
    ended: CancellationToken,
}

fn hash(text: &str) -> String {
    ContentHash::of(text.as_bytes()).to_string()
}

impl Engine {
    pub(crate) fn workflows(&self, project: &Path) -> BTreeMap<String, PathBuf> {
        if self.flags.is_safe_mode { BTreeMap::new() } else { treadle_config::workflows::all(&self.folders, project) }
    }
}

impl Run {
    /// It returns once every call that has begun has ended. The inner error is the script's own.
    pub async fn run_script(self: &Arc<Self>, script: Script, workflow: Option<String>) -> Result<Answer> {
        let (sender, mut made) = mpsc::unbounded_channel();
        let run = self.clone();
        let program =
            tokio::spawn(
                async move { run.cancel.run_until_cancelled(script.run(&run.engine.processes, sender)).await },
            );
        let calls = Calls { run: self, places: Semaphore::new(PARALLEL_CALLS), ended: self.cancel.child_token() };
        let (prefix, mut counts) = (workflow.as_deref().map(hash), HashMap::<_, u32>::new());
        let (mut open, mut fault) = (FuturesUnordered::new(), Ok(()));
        loop {
            tokio::select! {
                call = made.recv() => {
                    let Some(call) = call else { break };
                    // A call is known by what it asks for, so the order in which results come does not matter.
                    let own = hash(&format!("{} {}", call.name, call.input));
                    let nth = counts.entry(own.clone()).and_modify(|count| *count += 1).or_default();
                    open.push(calls.answer(call, prefix.as_ref().map(|prefix| format!("{prefix} {own} {nth}"))));
                }
                Some(answered) = open.next() => fault = fault.and(answered),
            }
        }
        calls.ended.cancel();
        while let Some(answered) = open.next().await {
            fault = fault.and(answered);
        }
        let end = program.await?.unwrap_or_else(|| Err("It was stopped.".into()));
        if let Some(prefix) = prefix.filter(|_| !self.cancel.is_cancelled()) {
            self.forget_calls(&prefix, end.is_ok())?;
        }
        fault.map(|()| end)
    }

    /// After a failure, what has failed is tried anew next time, and what was looked at is looked at anew.
    fn forget_calls(&self, prefix: &str, is_done: bool) -> Result<()> {
        let (store, list) = (&self.engine.store, List::Finished(self.thread()));
        let is_spent = |(key, kept): &(Vec<u8>, Vec<u8>)| {
            key.starts_with(prefix.as_bytes())
                && (is_done || matches!(serde_json::from_slice(kept), Ok(Kept::Failed(_) | Kept::Seen(_))))
        };
        Ok(store.edit_list(
            list,
            &store.list(list)?.into_iter().filter(is_spent).map(|(key, _)| (key, None)).collect::<Vec<_>>(),
        )?)
    }
}

impl Calls<'_> {
    async fn answer(&self, Call { name, input, reply }: Call, key: Option<String>) -> Result<()> {
        let input: Value = input.parse().unwrap_or_default();
        let call = own_call(&name, input.clone());
        let name_meant = tools::name_of(&call);
        if ["Script", ANSWER].iter().chain(&THREADS_OWN).any(|tool| *tool == name_meant) {
            reply.send(Err(format!("A script cannot call {name_meant}."))).ok();
            return Ok(());
        }
        let effect = tools::effect_of(&call);
        let is_shared = effect.is_some_and(Effect::runs_beside_its_kind);
        let places = self.places.acquire_many(if is_shared { 1 } else { PARALLEL_CALLS as u32 });
        let Some(_places) = self.ended.run_until_cancelled(places).await.filter(|_| !self.ended.is_cancelled()) else {
            return Ok(());
        };

        let (store, list) = (&self.run.engine.store, List::Finished(self.run.thread()));
        let keep = |kept: Option<Kept>| -> Result<()> {
            let value = kept.map(|kept| serde_json::to_vec(&kept)).transpose()?;
            Ok(key.iter().try_for_each(|key| store.edit_list(list, &[(key.as_str().into(), value.clone())]))?)
        };
        let stored = key.as_ref().map(|key| store.entry(list, key.as_bytes())).transpose()?.flatten();
        let answer = match stored.map(|bytes| serde_json::from_slice(&bytes)).transpose()? {
            Some(Kept::Succeeded(text) | Kept::Seen(text)) => Ok(text),
            Some(Kept::Failed(text)) => Err(text),
            Some(Kept::Begun) => keep(Some(Kept::Failed(UNKNOWN.into()))).map(|()| Err(UNKNOWN.into()))?,
            None => {
                keep((!is_shared).then_some(Kept::Begun))?;
                let outcome = self.run.call_inside(&name, input).await?;
                let (status, answer) = (outcome.status, outcome.bare());
                keep(match (&answer, status) {
                    (Ok(text), _) if is_shared && effect != Some(Effect::Delegation) => Some(Kept::Seen(text.clone())),
                    (Ok(text), _) => Some(Kept::Succeeded(text.clone())),
                    (Err(text), CallStatus::Failed) => Some(Kept::Failed(text.clone())),
                    (_, CallStatus::Stopped) if !is_shared => Some(Kept::Begun),
                    _ => None,
                })?;
                answer
            }
        };
        // The script may have ended meanwhile.
        reply.send(answer).ok();
        Ok(())
    }
}
