//! From what a thread may do to what its sandbox mounts.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use treadle_api::{Mode, RuleKind};
use treadle_config::FileUse;
use treadle_exec::Variables;
use treadle_exec::sandbox::{Caches, Kind, Policy};
use treadle_workspace::search::outermost;

use crate::access::Access;

/// Package managers fill and empty these, repositories included.
const GENERATED: [&str; 7] = ["node_modules", "target", ".venv", "venv", ".build", "build", "_deps"];

/// The part of a policy that needs no walk, and so can be compared for each command.
#[derive(Clone, PartialEq)]
pub struct Plan {
    kind: Kind,
    policy: Policy,
    /// The deny rules with wildcards. They are matched only when a sandbox starts.
    patterns: Vec<String>,
}

impl Plan {
    pub fn of(access: &Access, kind: Kind, variables: &Variables) -> Self {
        let (guarded, places) = (access.guarded(), &access.places);
        let roots: Vec<_> = places.roots().cloned().collect();
        // These may be in a folder that the sandbox replaces.
        let programs = variables.get(OsStr::new("PATH")).into_iter().flat_map(std::env::split_paths);
        let programs = programs.filter(|folder| {
            (folder.starts_with("/tmp") || folder.starts_with("/run"))
                && folder.iter().count() > 2
                && !access.is_hidden(folder)
        });
        let repository =
            places.workspace.ancestors().skip(1).find(|folder| folder.join(".git").exists()).map(Path::to_owned);
        let git_folders = guarded
            .read_only
            .iter()
            .filter(|path| path.is_dir())
            .filter_map(|folder| folder.ancestors().find(|it| it.ends_with(".git")))
            .map(Path::to_owned);
        let wanted = places.home.iter().cloned().chain(programs).chain(repository).chain(git_folders);
        let mut policy = Policy {
            visible: wanted
                .filter(|path| path != Path::new("/tmp") && !access.is_hidden(path))
                .chain(guarded.readable.clone())
                .chain(roots.clone())
                .collect(),
            writable: if access.mode == Mode::Plan { Vec::new() } else { roots },
            read_only: guarded.read_only.clone(),
            reserved: guarded.reserved.iter().filter(|_| access.mode != Mode::Plan).cloned().collect(),
            hidden: guarded.hidden.iter().filter(|path| *path != Path::new("/proc")).cloned().collect(),
            temp: access.temp(),
            blank: Some(access.scratch.join("blank")),
            caches: None,
            host_ports: access.resolved.of(RuleKind::HostPort).filter_map(|listed| listed.rule.port()).collect(),
        };
        policy.host_ports.sort_unstable();
        policy.host_ports.dedup();
        let mut patterns = Vec::new();
        for usage in [FileUse::Read, FileUse::Edit] {
            for (listed, files) in access.file_rules(RuleKind::Deny, usage) {
                if files.depth() > 0 {
                    patterns.push(listed.rule.to_string());
                    continue;
                }
                for base in files.bases.iter().map(|base| base.canonicalize().unwrap_or_else(|_| base.clone())) {
                    let can_reserve =
                        files.is_folder && base.parent().is_some_and(|above| above.is_dir() && places.hold(above));
                    match usage {
                        FileUse::Read => policy.hidden.push(base),
                        FileUse::Edit if can_reserve && access.mode != Mode::Plan => policy.reserved.push(base),
                        FileUse::Edit => policy.read_only.push(base),
                    }
                }
            }
        }
        Self { kind, policy, patterns }
    }

    /// Adds what has to be searched for, and makes the thread's folders. It may block.
    pub fn complete(self, access: &Access, variables: &Variables, slot: usize) -> io::Result<Policy> {
        let mut policy = self.policy;
        for (usage, found) in [(FileUse::Read, &mut policy.hidden), (FileUse::Edit, &mut policy.read_only)] {
            for (listed, files) in access.file_rules(RuleKind::Deny, usage).filter(|(_, files)| files.depth() > 0) {
                for base in &files.bases {
                    let enters = |folder: &Path, depth| {
                        depth < files.depth() && !folder.ends_with(".git") && !access.is_hidden(folder)
                    };
                    let matches = outermost(base, |path| files.has(path), enters);
                    let too_broad =
                        || io::Error::other(format!("the rule {} has too many files to look through", listed.rule));
                    found.extend(
                        matches
                            .ok_or_else(too_broad)?
                            .iter()
                            .filter(|path| !path.is_symlink())
                            .filter_map(|path| path.canonicalize().ok()),
                    );
                }
            }
        }
        if self.kind == Kind::Landlock {
            // It can hide a file only by granting the rest of its folder piece by piece, and then nothing can be added there.
            let built_in = &access.guarded().hidden;
            policy.hidden.retain(|path| path.exists() && (built_in.contains(path) || !access.places.hold(path)));
        } else {
            policy.read_only.extend(policy.writable.iter().flat_map(|root| repositories(root, access)));
            policy.read_only.extend(access.others_files());
        }
        treadle_store::create_private_folder(&policy.temp)?;
        std::fs::File::open(&access.scratch)?.set_modified(std::time::SystemTime::now())?;
        policy.blank.iter().try_for_each(|blank| std::fs::write(blank, ""))?;
        if let Some((original, copy)) = access.npm_settings() {
            std::fs::write(&copy, registry_lines(&std::fs::read_to_string(original)?))?;
            policy.visible.push(copy);
        }
        let (layers, fresh) = (access.scratch.join(format!("layers/{slot}")), access.scratch.join("caches"));
        policy.caches = Some(Caches::find(access.places.home.as_deref(), variables, layers, fresh));
        Ok(policy)
    }
}

/// Without these, npm would look for a company's private names in the public registry.
fn registry_lines(settings: &str) -> String {
    let is_registry = |line: &&str| {
        line.split_once('=').is_some_and(|(key, address)| key.trim().ends_with("registry") && !address.contains('@'))
    };
    settings.lines().filter(is_registry).map(|line| format!("{line}\n")).collect()
}

/// Every `.git` under the root. In a tree too large for that, those near its top.
fn repositories(root: &Path, access: &Access) -> Vec<PathBuf> {
    let within = |most: usize| {
        let enters = |folder: &Path, depth| {
            depth < most && !GENERATED.iter().any(|name| folder.ends_with(name)) && !access.is_hidden(folder)
        };
        outermost(root, |path| path.ends_with(".git"), enters)
    };
    within(usize::MAX).or_else(|| within(3)).into_iter().flatten().filter_map(|path| path.canonicalize().ok()).collect()
}
