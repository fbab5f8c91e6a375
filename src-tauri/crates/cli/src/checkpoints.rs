//! `treadle checkpoints`.

use clap::{Subcommand, ValueEnum};
use serde_json::{Value, json};
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::{current_project, spelled_out, terminal};

#[derive(Subcommand)]
pub enum CheckpointsCommand {
    /// List a thread's checkpoints, oldest first
    List {
        thread: ThreadId,
        /// Print [{id, at, kind, subject, prompt, files, more_files, checks, expired}]
        #[arg(long)]
        json: bool,
    },
    /// Save a checkpoint of the thread's workspace, and print its id
    Save { thread: ThreadId, title: String },
    /// Take back what the thread has done since a checkpoint. Without --yes, only show what that would do
    Rewind {
        thread: ThreadId,
        id: CheckpointId,
        /// What to rewind
        #[arg(long, default_value = "files")]
        what: What,
        /// Take back only that checkpoint's own changes
        #[arg(long)]
        only: bool,
        /// Leave this file as it is. It can be given more than once
        #[arg(long, value_name = "FILE")]
        keep: Vec<String>,
        /// Make this conflicting file as the checkpoint has it. It can be given more than once
        #[arg(long, value_name = "FILE")]
        overwrite: Vec<String>,
        #[arg(long)]
        yes: bool,
        /// Print {files: [{path, change, probable, conflict}], uncovered: [{path, reason}], checkpoint}
        #[arg(long)]
        json: bool,
    },
    /// Remove the checkpoints of this project's archived threads, and free the disk that none needs
    Clean {
        /// Remove all of the project's checkpoints. It cannot be undone
        #[arg(long)]
        all: bool,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum What {
    Files,
    Conversation,
    Both,
}

/// A variant's name in snake case. Scripts read these, so a variant must keep its name.
pub fn name(variant: impl std::fmt::Debug) -> String {
    let parted: String =
        format!("{variant:?}").chars().flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c])).collect();
    parted.trim_start_matches('_').to_lowercase()
}

pub async fn run(engine: &Engine, command: CheckpointsCommand) -> Result<(), Error> {
    match command {
        CheckpointsCommand::List { thread, json } => {
            let checkpoints = engine.list_checkpoints(engine.place_of(&thread)?).await.map_err(spelled_out)?;
            terminal::print_list(checkpoints.iter().map(entry).collect(), json, "The thread has changed no files.")
        }
        CheckpointsCommand::Save { thread, title } => terminal::print(
            engine
                .save_checkpoint(SaveCheckpoint { place: engine.place_of(&thread)?, title })
                .await
                .map_err(spelled_out)?
                .as_str(),
        ),
        CheckpointsCommand::Rewind { thread, id: checkpoint, what, only, keep, overwrite, yes, json } => {
            let target = if only { RewindTarget::Undo { checkpoint } } else { RewindTarget::Checkpoint { checkpoint } };
            let request = RewindRequest {
                place: engine.place_of(&thread)?,
                target,
                files: what != What::Conversation,
                conversation: what != What::Files,
            };
            let preview = engine.preview_rewind(request.clone()).await.map_err(spelled_out)?;
            let (keep, overwrite) = (ids(&keep, &preview)?, ids(&overwrite, &preview)?);
            let has_work = preview.files.iter().any(|file| !keep.contains(&file.id))
                || preview.omitted_files > 0
                || preview.dropped_messages.is_some();
            let rewind = Rewind { request, version: Some(preview.version.clone()), keep: keep.clone(), overwrite };
            let done =
                if yes && has_work { Some(engine.rewind(rewind).await.map_err(spelled_out)?.checkpoint) } else { None };
            if json {
                terminal::print(&object(&preview, &keep, done).to_string())
            } else {
                tell(&preview, &keep, done, has_work)
            }
        }
        CheckpointsCommand::Clean { all } => {
            let project = current_project(engine)?;
            engine
                .clean_checkpoints(CleanCheckpoints { project: project.clone(), only_archived: !all })
                .await
                .map_err(spelled_out)?;
            let left = engine
                .storage(())
                .await
                .map_err(spelled_out)?
                .projects
                .into_iter()
                .find(|used| used.project == project);
            let (count, bytes) = left.map_or((0, 0), |left| (left.checkpoints, left.bytes));
            terminal::print(&format!("{count} checkpoints are left, and the store takes {:.1} MB.", bytes as f64 / 1e6))
        }
    }
}

fn entry(
    Checkpoint { id, at, kind, subject, prompt, files, more_files, checks, expired, .. }: &Checkpoint,
) -> (Value, String) {
    let (subject, prompt, checks) = (
        subject.as_ref().map(Shown::spelled_out),
        prompt.as_ref().map(|prompt| prompt.text.spelled_out()),
        checks.map(name),
    );
    let count = files.len() + *more_files as usize;
    let facts = [
        (count > 0).then(|| if count == 1 { files[0].path.spelled_out() } else { format!("{count} files") }),
        checks.as_ref().map(|status| format!("checks {status}")),
        expired.then(|| "cleaned up".into()),
    ];
    let line = [subject.clone(), Some(facts.into_iter().flatten().collect::<Vec<_>>().join(", "))]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("  ");
    let files: Vec<_> =
        files.iter().map(|file| json!({"path": file.path.spelled_out(), "change": name(file.change)})).collect();
    let object = json!({"id": id, "at": at, "kind": name(kind), "subject": subject, "prompt": prompt, "files": files, "more_files": more_files, "checks": checks, "expired": expired});
    (object, format!("{:>5}  {:7}  {line}", id.as_str(), name(kind)))
}

fn ids(names: &[String], preview: &RewindPreview) -> Result<Vec<FileId>, Error> {
    let id = |name: &String| {
        preview
            .files
            .iter()
            .find(|file| file.path.as_str() == name.trim_start_matches("./"))
            .map(|file| file.id.clone())
    };
    names
        .iter()
        .map(|name| id(name).ok_or_else(|| Error::invalid(format!("The rewind does not change {name}."))))
        .collect()
}

fn object(preview: &RewindPreview, kept: &[FileId], done: Option<CheckpointId>) -> Value {
    let file = |file: &RewindFile| json!({"path": file.path.spelled_out(), "change": name(file.change), "probable": file.probable, "conflict": file.conflict.is_some()});
    let files: Vec<_> = preview.files.iter().filter(|file| !kept.contains(&file.id)).map(file).collect();
    let uncovered: Vec<_> = preview
        .uncovered
        .iter()
        .map(|gap| json!({"path": gap.path.spelled_out(), "reason": name(gap.reason)}))
        .collect();
    json!({"files": files, "uncovered": uncovered, "checkpoint": done})
}

fn tell(preview: &RewindPreview, kept: &[FileId], done: Option<CheckpointId>, has_work: bool) -> Result<(), Error> {
    let heading = |file: &RewindFile| match (file.conflict, file.probable) {
        (Some(_), _) => 2,
        (None, probable) => usize::from(probable),
    };
    let headings = [
        "The thread's changes:",
        "Changed during its commands, so probably its own:",
        match done {
            Some(_) => "Overwritten, as you asked:",
            None => "Taking these back could lose something else, so each needs --keep or --overwrite:",
        },
    ];
    let mut lines = Vec::new();
    for (nth, words) in headings.into_iter().enumerate() {
        let files = preview.files.iter().filter(|file| heading(file) == nth && !kept.contains(&file.id));
        let verb = |change| match change {
            FileChange::Added => "restore",
            FileChange::Deleted => "delete",
            _ => "change",
        };
        let files: Vec<_> =
            files.map(|file| format!("  {:7}  {}", verb(file.change), file.path.spelled_out())).collect();
        lines.extend(files.first().map(|_| words.to_owned()).into_iter().chain(files));
    }
    lines.extend((preview.omitted_files > 0).then(|| format!("And {} more files.", preview.omitted_files)));
    lines.extend(preview.uncovered.first().map(|_| "Not covered, and left as they are:".into()));
    lines.extend(
        preview
            .uncovered
            .iter()
            .map(|gap| format!("  {} ({})", gap.path.spelled_out(), name(gap.reason).replace('_', " "))),
    );
    lines.extend(
        preview.dropped_messages.map(|count| format!("The conversation goes back too, past {count} of your messages.")),
    );
    lines.push(match done {
        Some(id) => format!("Rewound. To take that back, rewind {id} with --only --what both."),
        None if has_work => "Nothing has been changed. Pass --yes to rewind.".into(),
        None => "There is nothing to take back.".into(),
    });
    lines.iter().try_for_each(|line| terminal::print(&terminal::one_line(line)))
}
