//! `treadle memory`.

use clap::{Args, Subcommand};
use serde_json::{Value, json};
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::checkpoints::name;
use crate::{current_project, first_of, spelled_out, terminal};

#[derive(Args)]
pub struct MemoryArguments {
    /// Include this thread's notes. A new note is then for it alone
    #[arg(long, global = true)]
    thread: Option<ThreadId>,
    #[command(subcommand)]
    command: MemoryCommand,
}

#[derive(Subcommand)]
enum MemoryCommand {
    /// List your notes and this project's
    List {
        /// Print [{id, scope, text, proposed, in_prompt}]
        #[arg(long)]
        json: bool,
    },
    /// Add a note for this project
    Add {
        text: String,
        /// It is for all of your projects
        #[arg(long, conflicts_with = "thread")]
        user: bool,
    },
    /// Keep a note that an agent has proposed, or give a note new text
    Keep { note: NoteId, text: Option<String> },
    /// Delete a note
    Remove { note: NoteId },
}

pub async fn run(engine: &Engine, MemoryArguments { thread, command }: MemoryArguments) -> Result<(), Error> {
    let place = OfMemory { project: Some(current_project(engine)?), thread };
    let notes = first_of(engine.watch_memory(place.clone()).await).await?.notes;
    let (scope, note, text) = match command {
        MemoryCommand::List { json } => return list(&notes, json),
        MemoryCommand::Remove { note } => return engine.delete_note(OfNote { place, note }).await.map_err(spelled_out),
        MemoryCommand::Add { text, user: true } => (NoteScope::User, None, text),
        MemoryCommand::Add { text, .. } => {
            (if place.thread.is_some() { NoteScope::Thread } else { NoteScope::Project }, None, text)
        }
        MemoryCommand::Keep { note, text } => {
            let found = notes
                .iter()
                .find(|it| it.id == note)
                .ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no such note."))?;
            (found.scope, Some(note), text.unwrap_or_else(|| found.text.as_str().into()))
        }
    };
    terminal::print(engine.save_note(SaveNote { place, scope, note, text }).await.map_err(spelled_out)?.as_str())
}

fn list(notes: &[Note], is_json: bool) -> Result<(), Error> {
    if is_json {
        let object = |it: &Note| json!({"id": it.id, "scope": it.scope, "text": it.text.spelled_out(), "proposed": it.is_proposed, "in_prompt": it.is_in_prompt});
        return terminal::print(&notes.iter().map(object).collect::<Value>().to_string());
    }
    notes.iter().try_for_each(|it| {
        let state = match (it.is_proposed, it.is_in_prompt) {
            (true, _) => "  (proposed)",
            (_, false) => "  (not in the prompt)",
            _ => "",
        };
        terminal::print(&terminal::one_line(&format!(
            "{}  {:7}  {}{state}",
            it.id,
            name(it.scope),
            it.text.spelled_out()
        )))
    })
}
