//! The `checkpoints` setting.

use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer};

use crate::permissions::within;

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct CheckpointCaps {
    #[serde(deserialize_with = "per_file")]
    pub(crate) max_file_mb: Option<u32>,
    #[serde(deserialize_with = "per_project")]
    pub(crate) max_project_mb: Option<u32>,
}

impl CheckpointCaps {
    pub const FILE_MB: RangeInclusive<u64> = 1..=32;
    pub const PROJECT_MB: RangeInclusive<u64> = 16..=u32::MAX as u64;

    pub fn file_mb(&self) -> u32 {
        self.max_file_mb.unwrap_or(16)
    }

    pub fn project_mb(&self) -> u32 {
        self.max_project_mb.unwrap_or(4096)
    }
}

fn per_file<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u32>, D::Error> {
    within(value, CheckpointCaps::FILE_MB, "maxFileMb must be a whole number from 1 to 32")
}

fn per_project<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u32>, D::Error> {
    within(value, CheckpointCaps::PROJECT_MB, "maxProjectMb must be a whole number, at least 16")
}
