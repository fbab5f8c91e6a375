//! The environment, Treadle's folders, the layers of settings, rules and what a project must be trusted for.

mod budgets;
mod checkpoints;
mod claude;
mod entries;
mod environment;
mod folders;
mod front_matter;
mod headers;
mod jsonc;
mod layers;
mod models;
mod permissions;
mod profiles;
mod providers;
mod resolved;
mod rule;
mod settings;
mod trust;

pub use budgets::Budgets;
pub use checkpoints::CheckpointCaps;
pub use environment::Environment;
pub use folders::{Folders, NoHome};
pub use headers::Headers;
pub use jsonc::SettingsError;
pub use layers::{Given, Layers, Origin, PROJECT_FILES};
pub use models::{ModelName, ModelSettings};
pub use permissions::{MEMORY_MB, TIMEOUT_SECONDS};
pub use profiles::{Profile, ProfileFile, profile_files};
pub use providers::{ProviderName, ProviderSettings, Timeout};
pub use resolved::{Listed, Resolved};
pub use rule::{Commands, FileUse, Files, Places, Rule, is_tool, quoted};
pub use settings::Settings;
pub use trust::Claim;
