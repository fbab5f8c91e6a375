//! The changes in a scope, kept live, and the user's marks and comments on them.

use treadle_api::*;
use treadle_store::List;
use treadle_workspace::Watch;
use treadle_workspace::git::Repository;

use super::live::{Look, follow, watch_all};
use super::messages::send_message;
use crate::engine::open_workspace;
use crate::review::comments::Remark;
use crate::review::file_id;
use crate::view::LINE_CHARS;
use crate::{Engine, Error, Result, view};

const CONTEXT_LINES: u32 = 2000;
const MAX_COMMENTS: usize = 100;
const COMMENT_BYTES: usize = 8000;
const QUOTED_LINES: usize = 10;
const MAX_VIEWED: usize = 10_000;

impl Engine {
    pub(super) fn projection_in(&self, workspace: &WorkspaceId) -> Result<Projection> {
        Ok(self.projection(Some(&self.workspace_folder(workspace)?)))
    }

    /// The id of the newest, to tell whether there is a new one.
    pub(crate) fn last_checkpoint(&self, place: &Place) -> Option<u64> {
        Some(self.store.checkpoints(&self.project_of(place).ok()?, place.thread.as_ref(), 1).ok()?.pop()?.id)
    }
}

pub async fn watch_review(engine: &Engine, review: OfReview) -> Result<Updates<Review>> {
    engine.project_of(&review.place)?;
    let projection = engine.projection_in(&review.place.workspace)?;
    Ok(follow(engine, Reviewer { review, projection }))
}

struct Reviewer {
    review: OfReview,
    projection: Projection,
}

impl Look for Reviewer {
    type View = Review;

    async fn look(&self, engine: &Engine, watch: &mut Option<Watch>) -> Review {
        self.list(engine, watch).await.unwrap_or_else(|error| {
            *watch = None;
            match error.code {
                ErrorCode::NoRepository => Review::NoRepository,
                _ => Review::Failed { error: view::error(&error, &self.projection) },
            }
        })
    }

    fn stamp(&self, engine: &Engine) -> String {
        let place = &self.review.place;
        let lists = place.thread.iter().flat_map(|thread| [List::Kept(thread), List::Comments(thread)]);
        let lists: Vec<u8> = lists
            .flat_map(|list| engine.store.list(list).unwrap_or_default())
            .flat_map(|(key, value)| [key, value].concat())
            .collect();
        format!("{:?} {}", engine.last_checkpoint(place), treadle_workspace::ContentHash::of(&lists))
    }
}

impl Reviewer {
    async fn list(&self, engine: &Engine, watch: &mut Option<Watch>) -> Result<Review> {
        let (place, projection) = (&self.review.place, self.projection.clone());
        if watch.is_none() {
            let workspace = engine.site(&place.workspace)?.open()?;
            let repository = Repository::find(&engine.processes, &workspace).await.ok().flatten();
            // Watching a large folder is wasted where the scope needs a repository and there is none.
            if repository.is_some()
                || matches!(self.review.scope, ReviewScope::LastRun | ReviewScope::SinceReview | ReviewScope::Thread)
            {
                *watch = Some(watch_all(&workspace, repository).await);
            }
        }
        let reader = engine.fresh_reader(&self.review).await?;
        let comment = |(id, remark): (CommentId, Remark)| Comment {
            id,
            file: file_id(&remark.path),
            path: projection.path(&remark.path),
            text: projection.text(&remark.text),
            quote: remark
                .quote
                .iter()
                .take(QUOTED_LINES)
                .map(|line| projection.text(line).clipped(LINE_CHARS))
                .collect(),
        };
        let comments = place
            .thread
            .as_ref()
            .map(|thread| engine.remarks(thread))
            .transpose()?
            .into_iter()
            .flatten()
            .map(comment)
            .collect();
        let view = move || {
            let (listing, show) =
                (&reader.listing, |name: &Option<String>| name.as_ref().map(|name| projection.text(name)));
            Ok(Review::Changes {
                branch: show(&listing.branch),
                base: show(&listing.base),
                in_repository: listing.repository.is_some(),
                files: reader.views(&projection)?,
                omitted_files: listing.omitted as u32,
                version: Version::from_hash(listing.version().0),
                comments,
            })
        };
        tokio::task::spawn_blocking(view).await?
    }
}

pub async fn file_diff(
    engine: &Engine,
    OfChangedFile { review, file, ignore_whitespace }: OfChangedFile,
) -> Result<FileDiff> {
    let reader = engine.reader(&review).await?;
    reader.diff(reader.listing.file(&file)?, ignore_whitespace, &engine.projection_in(&review.place.workspace)?).await
}

pub async fn diff_lines(engine: &Engine, DiffLines { file, first, count }: DiffLines) -> Result<Vec<Shown>> {
    if first == 0 || count > CONTEXT_LINES {
        return Err(Error::invalid(format!("Lines are counted from 1, and come up to {CONTEXT_LINES} at a time.")));
    }
    let (reader, projection) =
        (engine.reader(&file.review).await?, engine.projection_in(&file.review.place.workspace)?);
    let [_, new] = reader.sides(reader.listing.file(&file.file)?).await?;
    Ok(new
        .text()
        .lines()
        .skip(first as usize - 1)
        .take(count as usize)
        .map(|line| projection.text(line).clipped(LINE_CHARS))
        .collect())
}

pub async fn act_on_review(engine: &Engine, input: ActOnReview) -> Result<Option<CheckpointId>> {
    engine.act(input).await
}

pub async fn set_viewed(engine: &Engine, SetViewed { review, file, viewed }: SetViewed) -> Result<()> {
    let reader = engine.fresh_reader(&review).await?;
    let (file, list) = (reader.listing.reviewed(&file)?, List::Viewed(&reader.timeline.site));
    let oldest = engine.store.list(list)?.into_iter().rev().skip(MAX_VIEWED).map(|(path, _)| (path, None));
    let mark = (file.path.as_os_str().as_encoded_bytes().into(), viewed.then(|| reader.content_key(file).into()));
    Ok(engine.store.edit_list(list, &oldest.chain([mark]).collect::<Vec<_>>())?)
}

fn comment_text(text: &str, projection: &Projection) -> Result<String> {
    let fits = (1..=COMMENT_BYTES).contains(&text.trim().len());
    fits.then(|| projection.restore(text.trim()))
        .ok_or_else(|| Error::invalid(format!("A comment has 1 to {COMMENT_BYTES} bytes.")))
}

pub async fn add_comment(engine: &Engine, AddComment { review, file, lines, text }: AddComment) -> Result<()> {
    let thread = review.place.thread.as_ref().ok_or_else(|| Error::invalid("A comment needs a thread to go to."))?;
    if engine.remarks(thread)?.len() >= MAX_COMMENTS {
        return Err(Error::invalid(format!("There are {MAX_COMMENTS} comments already.")).hint("Send them first."));
    }
    let (reader, text) =
        (engine.fresh_reader(&review).await?, comment_text(&text, &engine.projection_in(&review.place.workspace)?)?);
    let file = reader.listing.reviewed(&file)?;
    let content = &reader.sides(file).await?[usize::from(lines.side == DiffSide::New)];
    let path = file.path.to_str().ok_or_else(|| Error::invalid("That file's name cannot be put into a message."))?;
    engine.set_remark(thread, &CommentId::random(), Some(&Remark::on(path.into(), content.text(), &lines, text)?))
}

pub async fn edit_comment(engine: &Engine, EditComment { thread, comment, text }: EditComment) -> Result<()> {
    let projection = engine.projection(Some(&engine.store.thread(&thread)?.workspace));
    let found = engine.remarks(&thread)?.into_iter().find(|(id, _)| *id == comment);
    let (_, mut remark) = found.ok_or_else(|| Error::stale("That comment has been sent or deleted."))?;
    let Some(text) = text else { return engine.set_remark(&thread, &comment, None) };
    remark.text = comment_text(&text, &projection)?;
    engine.set_remark(&thread, &comment, Some(&remark))
}

pub async fn place_comments(
    engine: &Engine,
    OfChangedFile { review, file, .. }: OfChangedFile,
) -> Result<Vec<CommentPlace>> {
    let reader = engine.reader(&review).await?;
    let file = reader.listing.file(&file)?;
    let [old, new] = reader.sides(file).await?;
    let remarks = review.place.thread.as_ref().map(|thread| engine.remarks(thread)).transpose()?.into_iter().flatten();
    let own = remarks.filter(|(_, remark)| remark.path == file.path);
    Ok(own.map(|(comment, remark)| CommentPlace { comment, lines: remark.place([old.text(), new.text()]) }).collect())
}

pub async fn send_comments(engine: &Engine, SendComments { thread, text }: SendComments) -> Result<()> {
    let (workspace, remarks) = (open_workspace(&engine.store.thread(&thread)?.workspace)?, engine.remarks(&thread)?);
    if remarks.is_empty() {
        return Err(Error::invalid("There are no comments to send."));
    }
    let spell = |(_, remark): &(CommentId, Remark)| remark.spelled(&engine.text_in(&workspace, &remark.path));
    let opening = if text.trim().is_empty() { "Please address my review comments." } else { text.trim() };
    let text = [opening.to_owned()].into_iter().chain(remarks.iter().map(spell)).collect::<Vec<_>>().join("\n\n");
    let (kind, delivery) = Default::default();
    send_message(engine, SendMessage { thread: thread.clone(), text, kind, delivery, images: Vec::new() }).await?;
    let sent: Vec<_> = remarks.iter().map(|(id, _)| (id.as_str().into(), None)).collect();
    Ok(engine.store.edit_list(List::Comments(&thread), &sent)?)
}
