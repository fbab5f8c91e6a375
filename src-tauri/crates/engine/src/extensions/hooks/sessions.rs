//! What hooks call a session: a thread, from its first run in this host until it is archived or the host quits.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use futures_util::future::join_all;
use serde_json::json;
use treadle_api::ThreadId;
use treadle_config::extensions::HookEvent;

use super::Scene;
use crate::access::Access;
use crate::lock;
use crate::run::Terms;

const MAX_FILES: usize = 1000;

/// None for a file that does not exist.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Sessions(Mutex<HashMap<ThreadId, Session>>);

#[derive(Default)]
struct Session {
    /// Set where there is a hook for its end.
    scene: Option<Scene>,
    /// The files that `FileChanged` is fired for.
    watched: HashMap<PathBuf, Stamp>,
}

fn stamp(file: &Path) -> Stamp {
    file.metadata().ok().and_then(|found| Some((found.modified().ok()?, found.len())))
}

impl Sessions {
    /// Says whether it is new.
    pub fn begin(&self, thread: &ThreadId, scene: &Scene) -> bool {
        let mut all = lock(&self.0);
        let is_new = !all.contains_key(thread);
        all.entry(thread.clone()).or_default().scene =
            (scene.parent.is_none() && scene.has(HookEvent::SessionEnd)).then(|| scene.clone());
        is_new
    }

    /// With none, all end.
    pub async fn end(&self, thread: Option<&ThreadId>) {
        let ended: Vec<_> = lock(&self.0)
            .extract_if(|own, _| thread.is_none_or(|it| it == own))
            .filter_map(|(_, it)| it.scene)
            .collect();
        let fire = |scene: Scene| async move {
            // Trust may have been withdrawn since.
            let Access { engine, project, .. } = &*scene.access;
            let workspace = crate::engine::open_workspace(&scene.access.places.workspace).ok()?;
            let access = Access::in_project(engine, &project.id, scene.thread.as_ref(), &workspace, &Terms::default())
                .ok()?
                .into();
            Some(Scene { access, ..scene }.fire(HookEvent::SessionEnd, Some("other"), json!({"reason": "other"})).await)
        };
        join_all(ended.into_iter().map(fire)).await;
    }

    /// Watches the files that the matchers name, and `more`. It gives those that have changed since the last look, and how.
    pub fn changes(&self, thread: &ThreadId, scene: &Scene, more: &[&Path]) -> Vec<(PathBuf, &'static str)> {
        let mut all = lock(&self.0);
        let watched = &mut all.entry(thread.clone()).or_default().watched;
        let names = scene
            .hooks(HookEvent::FileChanged)
            .flat_map(|hook| hook.value.matcher.split('|'))
            .filter(|name| !name.is_empty());
        let named = names.map(|name| scene.access.places.workspace.join(name.trim().replace('\\', "")));
        for file in named.chain(more.iter().map(PathBuf::from)).take(MAX_FILES.saturating_sub(watched.len())) {
            watched.entry(file).or_insert_with_key(|file| stamp(file));
        }
        let change = |(file, then): (&PathBuf, &mut Stamp)| match (std::mem::replace(then, stamp(file)), *then) {
            (then, now) if then == now => None,
            (None, _) => Some((file.clone(), "add")),
            (_, None) => Some((file.clone(), "unlink")),
            _ => Some((file.clone(), "change")),
        };
        watched.iter_mut().filter_map(change).collect()
    }
}
