//! The environment, Treadle's folders and the user's settings.

mod environment;
mod folders;
mod settings;

pub use environment::Environment;
pub use folders::{Folders, NoHome};
pub use settings::{ProviderSettings, Settings, SettingsError};
