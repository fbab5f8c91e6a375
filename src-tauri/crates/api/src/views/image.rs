use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use treadle_api_macros::view;

use crate::ImageId;

/// An image in a draft or a message. `load_image` gives its content.
#[view]
pub struct Attachment {
    pub id: ImageId,
    pub width: u32,
    pub height: u32,
}

/// An image as a `data:` URL.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS, schemars::JsonSchema)]
pub struct DataUrl(String);

impl crate::View for DataUrl {}

impl DataUrl {
    pub fn new(media_type: &'static str, bytes: &[u8]) -> Self {
        Self(format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes)))
    }
}
