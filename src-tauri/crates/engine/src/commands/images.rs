//! Images in drafts and messages. Each is decoded and shrunk on entry, so none can make a later request fail.

use std::io::Read;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use treadle_api::*;
use treadle_workspace::images::{self, Image, Undecodable};

use super::drafts::locate;
use crate::log::ImageRef;
use crate::{Engine, Error, Native, Result};

fn attached(engine: &Engine, slot: &DraftSlot) -> Result<Vec<ImageRef>> {
    let bodies = engine.store.draft_images(&locate(engine, slot)?.0)?;
    Ok(bodies.iter().map(|body| serde_json::from_str(body)).collect::<serde_json::Result<_>>()?)
}

/// The draft's images with these ids, as a queued message holds them.
pub(super) fn chosen(engine: &Engine, slot: &DraftSlot, ids: &[ImageId]) -> Result<String> {
    let attached = attached(engine, slot)?;
    let find = |id: &ImageId| attached.iter().find(|image| image.blob == id.as_str());
    let images: Option<Vec<_>> = ids.iter().take(limits::IMAGES).map(find).collect();
    Ok(serde_json::to_string(&images.ok_or_else(|| Error::new(ErrorCode::Stale, "An image is no longer attached."))?)?)
}

/// The message has been stored by now, so a failure here must not look like its own.
pub(super) fn detach_sent(engine: &Engine, slot: &DraftSlot, ids: &[ImageId]) {
    if let Err(error) = ids.iter().try_for_each(|id| detach(engine, slot, id)) {
        tracing::warn!(%error, "a sent image stays in its draft");
    }
}

fn detach(engine: &Engine, slot: &DraftSlot, image: &ImageId) -> Result<()> {
    Ok(engine.store.set_draft_image(&locate(engine, slot)?.0, image.as_str(), None)?)
}

pub async fn draft_images(engine: &Engine, slot: DraftSlot) -> Result<Vec<Attachment>> {
    Ok(attached(engine, &slot)?.iter().filter_map(ImageRef::view).collect())
}

pub async fn attach_image(engine: &Engine, AttachImage { slot, source }: AttachImage) -> Result<Option<Attachment>> {
    if attached(engine, &slot)?.len() >= limits::IMAGES {
        return Err(Error::invalid(format!("A message takes at most {} images.", limits::IMAGES)));
    }
    let image = match source {
        ImageSource::Bytes { base64 } => tokio::task::spawn_blocking(move || from_base64(&base64).map(Some)).await?,
        ImageSource::Clipboard => engine.natively(from_clipboard).await?,
        ImageSource::Dialog => engine.natively(from_dialog).await?,
    };
    let Some(image) = image? else { return Ok(None) };
    let image = ImageRef::save(&image, &engine.store)?;
    engine.store.set_draft_image(&locate(engine, &slot)?.0, &image.blob, Some(&serde_json::to_string(&image)?))?;
    Ok(image.view())
}

fn from_base64(base64: &str) -> Result<Image> {
    check_size(base64.len() / 4 * 3)?;
    usable(BASE64_STANDARD.decode(base64).ok().and_then(|bytes| images::prepare(&bytes)))
}

fn from_clipboard(native: &dyn Native) -> Result<Option<Image>> {
    native
        .clipboard_image()
        .map(|(width, height, pixels)| usable(images::from_pixels(width, height, pixels)))
        .transpose()
}

fn from_dialog(native: &dyn Native) -> Result<Option<Image>> {
    let Some(path) = native.pick_image() else { return Ok(None) };
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(limits::IMAGE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::invalid(format!("The image cannot be read: {error}.")))?;
    check_size(bytes.len())?;
    usable(images::prepare(&bytes)).map(Some)
}

fn check_size(bytes: usize) -> Result<()> {
    let refusal = || Error::invalid(format!("The image is larger than {} MiB.", limits::IMAGE_BYTES >> 20));
    (bytes <= limits::IMAGE_BYTES).then_some(()).ok_or_else(refusal)
}

fn usable(image: Option<std::result::Result<Image, Undecodable>>) -> Result<Image> {
    let image = image.ok_or_else(|| Error::invalid("Only PNG, JPEG, GIF and WebP images can be attached."))?;
    image.map_err(|error| Error::invalid(format!("That {error}.")))
}

pub async fn detach_image(engine: &Engine, input: DetachImage) -> Result<()> {
    detach(engine, &input.slot, &input.image)
}

pub async fn load_image(engine: &Engine, input: OfImage) -> Result<DataUrl> {
    let bytes = engine.store.blob(input.image.as_str())?.unwrap_or_default();
    let media_type =
        images::media_type(&bytes).ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no such image."))?;
    Ok(DataUrl::new(media_type, &bytes))
}
