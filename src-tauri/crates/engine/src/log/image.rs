use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use treadle_api::Attachment;
use treadle_store::Store;
use treadle_workspace::images::Image;

use crate::Result;

/// An image as events hold it. Its bytes are a blob in the store.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ImageRef {
    pub media_type: String,
    pub blob: String,
    #[serde(default)]
    pub width: u32,
    #[serde(default)]
    pub height: u32,
}

impl ImageRef {
    pub fn save(image: &Image, store: &Store) -> Result<Self> {
        let blob = store.put_blob(&image.bytes)?;
        Ok(Self { media_type: image.media_type.into(), blob, width: image.width, height: image.height })
    }

    /// Those whose bytes are still there, as a model takes them.
    pub fn load<'a>(images: impl IntoIterator<Item = &'a Self>, store: &Store) -> Result<Vec<treadle_llm::Image>> {
        let load = |image: &Self| {
            let media_type = image.media_type.clone();
            Ok(store
                .blob(&image.blob)?
                .map(|bytes| treadle_llm::Image { media_type, base64: BASE64_STANDARD.encode(bytes) }))
        };
        images.into_iter().map(load).filter_map(Result::transpose).collect()
    }

    pub fn view(&self) -> Option<Attachment> {
        Some(Attachment { id: self.blob.parse().ok()?, width: self.width, height: self.height })
    }
}
