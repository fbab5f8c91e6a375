use treadle_api_macros::view;

use crate::{ExtensionId, ImportId, PreviewId, Shown, Version};

/// One thing that adds to what agents know or can do.
#[view]
pub struct Extension {
    pub id: ExtensionId,
    pub kind: ExtensionKind,
    /// A hook's is its event, with its matcher in brackets.
    pub name: Shown,
    /// A description, a command line or an address.
    pub summary: Shown,
    pub source: Provenance,
    /// The file that it comes from.
    pub file: Option<Shown>,
    pub status: ExtensionStatus,
    /// Why it has failed, is missing or is set aside.
    pub problem: Option<Shown>,
    /// An estimate of what it adds to each request once it is loaded. Instructions and skills have one.
    pub tokens: Option<u64>,
    /// How many tools an MCP server offers, once it has been started.
    pub tools: Option<u32>,
    /// False for the administrator's.
    pub can_switch: bool,
    pub can_remove: bool,
    /// An MCP server that is reached over HTTP, and so can be signed in to.
    pub is_remote: bool,
}

#[view]
pub enum ExtensionKind {
    Instructions,
    /// Also a slash command.
    Skill,
    Hook,
    /// An MCP server.
    Server,
    Plugin,
    LanguageServer,
    /// A search engine, or the fetching of pages.
    Web,
    /// Another program that can drive a thread, as the model `agent/NAME`.
    Agent,
}

#[view]
pub enum Provenance {
    BuiltIn,
    /// It was found on the `PATH`.
    Installed,
    Managed,
    Flag,
    Project,
    User,
    Plugin {
        name: Shown,
    },
}

#[view]
pub enum ExtensionStatus {
    /// It is in force. A program is started when it is first needed.
    Ready,
    Starting,
    Running,
    /// The user has switched it off.
    Off,
    /// It does nothing until the user trusts it as it is now. For a plugin, its publisher is not trusted.
    Untrusted,
    /// An MCP server has new or changed tools, which wait for trust.
    Changed,
    NeedsSignIn,
    Failed,
    /// Its program is not installed, or it has no key.
    Missing,
    /// Safe mode or a lock keeps it out, or another has its name.
    SetAside,
}

#[view]
pub struct ExtensionDetail {
    /// What it holds: a file's text, a hook's settings, a server's tools or a plugin's parts. Plain text.
    pub text: Shown,
    /// What `trust_extension` takes. It is set where there is something to trust, which `text` then shows.
    pub version: Option<Version>,
    /// The last 200 lines since Treadle started, oldest first.
    pub log: Vec<LogLine>,
}

#[view]
pub struct LogLine {
    pub at: u64,
    pub text: Shown,
}

/// A skill, a command, an MCP prompt or one of the engine's own, such as `goal` or `review`. It is sent as an ordinary message that starts with `/name`.
#[view]
pub struct SlashCommand {
    pub name: Shown,
    /// A hint at its arguments. It may be empty.
    pub argument: Shown,
    pub description: Shown,
}

/// A file of instructions that is in a thread's context.
#[view]
pub struct LoadedInstructions {
    pub file: Shown,
    /// An estimate.
    pub tokens: u64,
}

/// Something in the user's settings for another agent that Treadle's do not have.
#[view]
pub struct Importable {
    pub id: ImportId,
    pub from: OtherAgent,
    pub kind: ImportKind,
    /// The rule, or the server's name with its command line or address.
    pub text: Shown,
    /// It holds credentials, which would go into the keychain.
    pub has_secrets: bool,
    /// Why it cannot be imported. A file that cannot be read is an entry with this.
    pub problem: Option<Shown>,
}

#[view]
pub enum OtherAgent {
    ClaudeCode,
    Codex,
}

#[view]
pub enum ImportKind {
    Allow,
    Ask,
    Deny,
    Server,
    File,
}

/// A plugin that has been fetched and checked, and not yet installed.
#[view]
pub struct PluginPreview {
    pub id: PreviewId,
    pub name: Shown,
    pub version: Option<Shown>,
    pub description: Shown,
    /// The Git commit that it is pinned to.
    pub commit: Option<Shown>,
    pub signature: Signature,
    /// All that it would add.
    pub parts: Vec<PluginPart>,
    pub files: u32,
    pub bytes: u64,
    pub replaces: Replaces,
}

#[view]
pub enum Replaces {
    Nothing,
    /// One of this name is installed, with other content.
    Other {
        version: Option<Shown>,
    },
    /// Exactly this is installed.
    Same,
}

/// A plugin whose signature does not match gets no preview.
#[view]
pub enum Signature {
    Unsigned,
    Trusted {
        publisher: Shown,
    },
    /// It cannot be installed until `trust_publisher` has been given this key.
    Unknown {
        key: Shown,
    },
}

#[view]
pub struct PluginPart {
    /// `agent` stands for a subagent's profile here.
    pub kind: ExtensionKind,
    pub name: Shown,
    /// A description, or the command that it would run.
    pub summary: Shown,
}

#[view]
pub struct PluginSources {
    pub marketplaces: Vec<Marketplace>,
    pub publishers: Vec<Publisher>,
}

#[view]
pub struct Marketplace {
    pub name: Shown,
    pub plugins: Vec<OfferedPlugin>,
    pub problem: Option<Shown>,
}

#[view]
pub struct OfferedPlugin {
    pub name: Shown,
    pub description: Shown,
}

#[view]
pub struct Publisher {
    pub name: Shown,
    /// An Ed25519 public key in Base64.
    pub key: Shown,
}
