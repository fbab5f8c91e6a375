//! What a thread's jobs serve, and telling the agent of what the user sees there.

use serde_json::{Value, json};
use treadle_api::{
    CommentOnElement, MessageKind, OfThread, OfWorkspace, Preview, Recipe, Server, ThreadId, Updates, WorkspaceId,
};
use treadle_store::{List, NewMessage, ThreadRecord};

use super::live::follow_running;
use super::messages::{deliver, within_limit};
use crate::checks::recipes;
use crate::log::ImageRef;
use crate::preview::Page;
use crate::prompt::delimited;
use crate::tools::save_screenshot;
use crate::{Engine, Error, Result};

/// Of the newest.
const SENT_ERRORS: usize = 20;

fn preview(engine: &Engine, id: &ThreadId) -> Result<Preview> {
    let thread = engine.store.thread(id)?;
    let (projection, jobs) = (engine.projection(Some(&thread.workspace)), engine.jobs(id)?);
    let here = || jobs.iter().filter(|job| !job.is_elsewhere);
    let listening = here().flat_map(|job| job.body.ports.iter().map(move |&port| (job, port, true)));
    let mut servers: Vec<Server> = Vec::new();
    for (job, port, is_listening) in
        listening.chain(here().flat_map(|job| job.body.served.iter().map(move |&port| (job, port, false))))
    {
        if servers.iter().all(|server| server.port != u32::from(port)) {
            let origin = projection.text(&engine.preview_origin(id, port)?);
            servers.push(Server { port: port.into(), origin, job: job.view(&projection), is_listening });
        }
    }

    Ok(Preview {
        servers,
        launch: jobs.iter().find(|job| job.body.is_launch).map(|job| job.view(&projection)),
        recipes: recipes_in(engine, &thread.workspace_id())?,
        page: engine.page(id).map(|page| page.view(&projection)),
    })
}

fn recipes_in(engine: &Engine, workspace: &WorkspaceId) -> Result<Vec<Recipe>> {
    let (site, projection) = (engine.site(workspace)?, engine.projection_in(workspace)?);
    let saved = engine
        .store
        .list(List::Recipe(&site.project.id))?
        .pop()
        .map(|(_, command)| String::from_utf8_lossy(&command).into_owned());
    // An archived worktree has no files to suggest anything.
    let suggested = site.open().map(|workspace| recipes(&workspace)).unwrap_or_default();
    let suggested = suggested
        .into_iter()
        .filter(|(command, _)| Some(command) != saved.as_ref())
        .map(|(command, file)| (command, Some(file)));
    let recipe = |(command, file): (String, Option<&str>)| Recipe {
        command: projection.text(&command),
        file: file.map(|file| projection.text(file)),
    };
    Ok(saved.clone().map(|command| (command, None)).into_iter().chain(suggested).map(recipe).collect())
}

pub async fn list_recipes(engine: &Engine, OfWorkspace { workspace }: OfWorkspace) -> Result<Vec<Recipe>> {
    recipes_in(engine, &workspace)
}

pub async fn watch_preview(engine: &Engine, OfThread { thread }: OfThread) -> Result<Updates<Preview>> {
    follow_running(engine, Some(thread.clone()), move |engine| preview(engine, &thread))
}

pub async fn comment_on_element(engine: &Engine, input: CommentOnElement) -> Result<()> {
    let CommentOnElement { thread, serial, comment, area } = input;
    let (thread, stale) =
        (engine.users_thread(&thread)?, || Error::stale("The page has changed since you picked the element."));
    let comment = engine.projection(Some(&thread.workspace)).restore(within_limit(&comment)?.trim());
    if comment.is_empty() {
        return Err(Error::invalid("The comment is empty.").hint("Say what should change."));
    }
    let page = engine.page(&thread.id).ok_or_else(stale)?;
    let (_, selector) = page.picked.as_ref().filter(|(own, _)| *own == serial).ok_or_else(stale)?;
    let screenshot = save_screenshot(engine, engine.natively(move |native| native.capture(area)).await?).await?;
    let words = format!(
        "{comment}\n\nThis is about an element in the preview{}:",
        if screenshot.is_some() { ", outlined in the picture" } else { "" }
    );
    tell(engine, &thread, &words, json!({"page": address(&page), "selector": selector}), screenshot).await
}

pub async fn send_page_errors(engine: &Engine, OfThread { thread }: OfThread) -> Result<()> {
    let thread = engine.users_thread(&thread)?;
    let page = engine
        .page(&thread.id)
        .filter(|page| !page.errors.is_empty())
        .ok_or_else(|| Error::stale("The page has no errors now."))?;
    let errors: Vec<_> =
        page.errors.iter().skip(page.errors.len().saturating_sub(SENT_ERRORS)).map(|(text, _)| text).collect();
    tell(
        engine,
        &thread,
        "The preview has these errors. Find their cause and fix it.",
        json!({"page": address(&page), "errors": errors}),
        None,
    )
    .await
}

fn address(page: &Page) -> String {
    format!("http://localhost:{}{}", page.port, page.path)
}

/// `said` is the page's own, so it must neither pass for the user's words nor attach a file with `@`.
async fn tell(
    engine: &Engine,
    thread: &ThreadRecord,
    words: &str,
    said: Value,
    picture: Option<ImageRef>,
) -> Result<()> {
    let said = delimited("from-the-page", &crate::mentions::defused(&serde_json::to_string_pretty(&said)?));
    let message = || {
        let text = engine.accept_text(&format!("{words}\n{said}"), MessageKind::Prompt, false)?;
        Ok(NewMessage {
            images: serde_json::to_string(picture.as_slice())?,
            ..NewMessage::new(MessageKind::Prompt, text)
        })
    };
    deliver(engine, thread, MessageKind::Prompt, message).await
}
