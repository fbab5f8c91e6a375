use treadle_api_macros::input;

use crate::{ExtensionId, ImportId, PreviewId, ProjectId, Version};

#[input]
pub struct OfExtension {
    /// The one that it was listed for.
    pub project: Option<ProjectId>,
    pub extension: ExtensionId,
}

#[input]
pub struct SwitchExtension {
    pub project: Option<ProjectId>,
    pub extension: ExtensionId,
    pub on: bool,
}

#[input]
pub struct TrustExtension {
    pub project: Option<ProjectId>,
    pub extension: ExtensionId,
    pub version: Version,
}

/// Each goes into the user's own settings.
#[input]
pub enum NewExtension {
    /// `target` is a command line, or an http or https address.
    Server {
        name: String,
        target: String,
    },
    Agent {
        name: String,
        command: String,
    },
    Searxng {
        url: String,
    },
}

#[input]
pub struct ImportSettings {
    pub items: Vec<ImportId>,
}

#[input]
pub enum PluginSource {
    /// The user chooses in a native dialog.
    Folder,
    /// The user chooses in a native dialog.
    Zip,
    /// `commit` is a whole hash.
    Git {
        url: String,
        commit: String,
    },
    Marketplace {
        marketplace: String,
        plugin: String,
    },
    /// An installed plugin, anew from where it came.
    Update {
        plugin: String,
    },
}

#[input]
pub struct InstallPlugin {
    pub preview: PreviewId,
}

#[input]
pub struct AddMarketplace {
    /// A Git address, or `owner/repository` on GitHub. With none, the user chooses a folder in a native dialog.
    pub address: Option<String>,
}

#[input]
pub struct Named {
    pub name: String,
}

#[input]
pub struct TrustPublisher {
    pub name: String,
    pub key: String,
}
