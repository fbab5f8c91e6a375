//! The environment, Treadle's folders and the user's settings.

mod budgets;
mod entries;
mod environment;
mod folders;
mod headers;
mod models;
mod providers;
mod settings;

pub use budgets::Budgets;
pub use environment::Environment;
pub use folders::{Folders, NoHome};
pub use headers::Headers;
pub use models::{ModelName, ModelSettings};
pub use providers::{ProviderName, ProviderSettings, Timeout};
pub use settings::{Settings, SettingsError};
