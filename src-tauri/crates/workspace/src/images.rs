//! Images in a form that every vendor accepts.

use std::io::Cursor;

use image::{DynamicImage, ImageError, ImageFormat, ImageReader, RgbaImage};

/// The longest side. Vendors refuse or shrink larger images.
const MAX_SIDE: u32 = 2000;
/// Vendors take 5 MB once encoded as Base64.
const MAX_BYTES: usize = 3 * 1024 * 1024;

pub struct Image {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

#[derive(Debug, thiserror::Error)]
#[error("is an image that cannot be decoded: {0}")]
pub struct Undecodable(#[from] ImageError);

/// The image in `bytes`, shrunk if need be. None if they are not PNG, JPEG, GIF or WebP.
///
/// It is decoded in full, because one broken image in a thread's history would make every later request fail.
pub fn prepare(bytes: &[u8]) -> Option<Result<Image, Undecodable>> {
    let format = image::guess_format(bytes).ok()?;
    format.reading_enabled().then(|| fit(bytes, format))
}

/// As `prepare`, for the rows of red, green, blue and alpha bytes that a clipboard holds.
pub fn from_pixels(width: u32, height: u32, pixels: Vec<u8>) -> Option<Result<Image, Undecodable>> {
    let image = DynamicImage::from(RgbaImage::from_raw(width, height, pixels)?);
    let image = if width.max(height) > MAX_SIDE { image.thumbnail(MAX_SIDE, MAX_SIDE) } else { image };
    Some(encode(&image, ImageFormat::Png).map_err(Into::into).and_then(|png| fit(&png, ImageFormat::Png)))
}

pub fn media_type(bytes: &[u8]) -> Option<&'static str> {
    image::guess_format(bytes).ok().map(|format| format.to_mime_type())
}

fn fit(bytes: &[u8], format: ImageFormat) -> Result<Image, Undecodable> {
    let mut image = ImageReader::with_format(Cursor::new(bytes), format).decode()?;
    let is_oversized = image.width().max(image.height()) > MAX_SIDE;
    if is_oversized {
        image = image.thumbnail(MAX_SIDE, MAX_SIDE);
    }
    let (width, height) = (image.width(), image.height());
    let done = |format: ImageFormat, bytes| Ok(Image { media_type: format.to_mime_type(), bytes, width, height });
    // Some vendors refuse animations, so a GIF is always sent as its first frame.
    if !is_oversized && bytes.len() <= MAX_BYTES && format != ImageFormat::Gif {
        return done(format, bytes.into());
    }
    match encode(&image, ImageFormat::Png)? {
        png if png.len() <= MAX_BYTES => done(ImageFormat::Png, png),
        _ => done(ImageFormat::Jpeg, encode(&image.into_rgb8().into(), ImageFormat::Jpeg)?),
    }
}

fn encode(image: &DynamicImage, format: ImageFormat) -> Result<Vec<u8>, ImageError> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format)?;
    Ok(bytes.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn png(width: u32, height: u32) -> Vec<u8> {
        encode(&DynamicImage::new_luma8(width, height), ImageFormat::Png).unwrap()
    }

    #[test]
    fn a_small_image_is_unchanged_and_a_wide_one_is_shrunk() {
        assert_eq!(prepare(&png(8, 8)).unwrap().unwrap().bytes, png(8, 8));
        let shrunk = prepare(&png(8000, 40)).unwrap().unwrap();
        assert_eq!((shrunk.width, shrunk.height, shrunk.media_type), (2000, 10, "image/png"));
    }

    #[test]
    fn text_is_no_image_and_a_broken_image_is_an_error() {
        assert!(prepare(b"BMW prices\n").is_none());
        assert!(prepare(&png(64, 64)[..40]).unwrap().is_err());
    }
}
