//! `treadle plugins`.

use std::path::Path;

use clap::Subcommand;
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::extensions::{self, kind_name};
use crate::{spelled_out, terminal};

const KIND: Option<ExtensionKind> = Some(ExtensionKind::Plugin);

#[derive(Subcommand)]
pub enum PluginsCommand {
    /// List the installed plugins
    List {
        /// Print as treadle extensions list does
        #[arg(long)]
        json: bool,
    },
    /// Show what a plugin would add, and install it. Installing runs nothing
    Install {
        /// A folder, a ZIP, GIT_ADDRESS#COMMIT or PLUGIN@MARKETPLACE
        source: String,
        /// Install it without asking
        #[arg(long)]
        yes: bool,
    },
    /// Fetch a plugin anew from where it came, show it, and install it
    Update {
        name: String,
        /// Install it without asking
        #[arg(long)]
        yes: bool,
    },
    /// Switch a plugin on
    Enable { name: String },
    /// Switch a plugin off
    Disable { name: String },
    /// Uninstall a plugin
    Remove { name: String },
    /// Lists of plugins
    #[command(subcommand)]
    Marketplace(MarketplaceCommand),
    /// Whose signatures count
    #[command(subcommand)]
    Publisher(PublisherCommand),
}

#[derive(Subcommand)]
pub enum MarketplaceCommand {
    /// Add one, or refresh it
    Add {
        /// A folder, a Git address, or owner/repository on GitHub
        source: String,
    },
    /// List the plugins that they offer
    List,
    /// Remove one. Its plugins stay installed
    Remove { name: String },
}

#[derive(Subcommand)]
pub enum PublisherCommand {
    /// Trust an Ed25519 public key, given in Base64
    Trust { name: String, key: String },
    /// List them
    List,
    /// Stop trusting one. Its plugins stop at once
    Revoke { name: String },
}

pub async fn run(engine: &Engine, command: PluginsCommand) -> Result<(), Error> {
    let print = |line: String| terminal::print(&terminal::one_line(&line));
    match command {
        PluginsCommand::List { json } => extensions::list(engine, KIND, json).await,
        PluginsCommand::Install { source, yes } => match (source.rsplit_once('#'), source.split_once('@')) {
            _ if Path::new(&source).exists() => {
                install(engine, engine.preview_plugin_at(source.as_ref()).await?, yes).await
            }
            (Some((url, commit)), _) => {
                fetch(engine, PluginSource::Git { url: url.into(), commit: commit.into() }, yes).await
            }
            (_, Some((plugin, marketplace))) => {
                fetch(engine, PluginSource::Marketplace { marketplace: marketplace.into(), plugin: plugin.into() }, yes)
                    .await
            }
            _ => Err(Error::invalid("Give a folder or a ZIP that exists, GIT_ADDRESS#COMMIT or PLUGIN@MARKETPLACE.")),
        },
        PluginsCommand::Update { name, yes } => fetch(engine, PluginSource::Update { plugin: name }, yes).await,
        PluginsCommand::Enable { name } => extensions::switch(engine, KIND, &name, true).await,
        PluginsCommand::Disable { name } => extensions::switch(engine, KIND, &name, false).await,
        PluginsCommand::Remove { name } => {
            engine.remove_extension(extensions::find(engine, KIND, &name).await?).await.map_err(spelled_out)
        }
        PluginsCommand::Marketplace(MarketplaceCommand::Add { source }) if Path::new(&source).is_dir() => {
            engine.add_marketplace_at(source.as_ref())
        }
        PluginsCommand::Marketplace(MarketplaceCommand::Add { source }) => {
            engine.add_marketplace(AddMarketplace { address: Some(source) }).await.map(drop).map_err(spelled_out)
        }
        PluginsCommand::Marketplace(MarketplaceCommand::Remove { name }) => {
            engine.remove_marketplace(Named { name }).await.map_err(spelled_out)
        }
        PluginsCommand::Marketplace(MarketplaceCommand::List) => {
            for Marketplace { name, plugins, problem } in
                engine.plugin_sources(()).await.map_err(spelled_out)?.marketplaces
            {
                problem
                    .iter()
                    .try_for_each(|problem| print(format!("{}  {}", name.spelled_out(), problem.spelled_out())))?;
                plugins.iter().try_for_each(|it| {
                    print(format!("{}@{}  {}", it.name.spelled_out(), name.spelled_out(), it.description.spelled_out()))
                })?;
            }
            Ok(())
        }
        PluginsCommand::Publisher(PublisherCommand::Trust { name, key }) => {
            engine.trust_publisher(TrustPublisher { name, key }).await.map_err(spelled_out)
        }
        PluginsCommand::Publisher(PublisherCommand::Revoke { name }) => {
            engine.revoke_publisher(Named { name }).await.map_err(spelled_out)
        }
        PluginsCommand::Publisher(PublisherCommand::List) => {
            let publishers = engine.plugin_sources(()).await.map_err(spelled_out)?.publishers;
            publishers.iter().try_for_each(|it| print(format!("{}  {}", it.key.spelled_out(), it.name.spelled_out())))
        }
    }
}

async fn fetch(engine: &Engine, source: PluginSource, is_agreed: bool) -> Result<(), Error> {
    match engine.preview_plugin(source).await.map_err(spelled_out)? {
        Some(preview) => install(engine, preview, is_agreed).await,
        None => Ok(()),
    }
}

async fn install(engine: &Engine, preview: PluginPreview, is_agreed: bool) -> Result<(), Error> {
    let signature = match &preview.signature {
        Signature::Unsigned => "not signed".into(),
        Signature::Trusted { publisher } => format!("signed by {}", publisher.spelled_out()),
        Signature::Unknown { key } => format!("signed by the unknown key {}", key.spelled_out()),
    };
    let names: Vec<_> = [Some(&preview.name), preview.version.as_ref(), preview.commit.as_ref()]
        .into_iter()
        .flatten()
        .map(Shown::spelled_out)
        .collect();
    let parts = preview
        .parts
        .iter()
        .map(|it| format!("  {:6} {}  {}", kind_name(it.kind), it.name.spelled_out(), it.summary.spelled_out()));
    [format!("{}, {signature}", names.join(" "))]
        .into_iter()
        .chain(parts)
        .try_for_each(|line| terminal::print(&terminal::one_line(&line)))?;
    match preview.replaces {
        Replaces::Same => terminal::print("It is up to date."),
        _ if is_agreed
            || terminal::agrees("Its hooks and servers would run with your rights. Type y to install it.")? =>
        {
            engine.install_plugin(InstallPlugin { preview: preview.id }).await.map_err(spelled_out)?;
            terminal::print("Installed.")
        }
        _ => terminal::print("Nothing was installed. Pass --yes to install it."),
    }
}
