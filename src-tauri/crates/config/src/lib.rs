//! The environment, Treadle's folders and the user's settings.

mod budgets;
mod environment;
mod folders;
mod settings;

pub use budgets::Budgets;
pub use environment::Environment;
pub use folders::{Folders, NoHome};
pub use settings::{ProviderSettings, Settings, SettingsError};
