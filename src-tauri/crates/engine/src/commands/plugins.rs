//! Previewing and installing plugins, with their marketplaces and publishers.

use std::path::Path;

use serde_json::Value;
use treadle_api::*;
use treadle_config::Settings;
use treadle_config::extensions::{Found, Sources};
use treadle_config::plugins::{self, Bundle, Plugin, Shelf, Source};

use crate::plugins::refusal;
use crate::{Engine, Error, Result};

/// The kind, the name and the summary of all that a plugin adds.
pub fn parts(engine: &Engine, plugin: &Plugin) -> Vec<(ExtensionKind, String, String)> {
    fn each<T>(
        kind: ExtensionKind,
        all: Vec<Found<T>>,
        summary: fn(&T) -> String,
    ) -> Vec<(ExtensionKind, String, String)> {
        all.into_iter()
            .map(|it| {
                (kind, it.name, it.value.as_ref().map_or_else(|problem| format!("Not usable: {problem}"), summary))
            })
            .collect()
    }
    let sources = Sources { folders: &engine.folders, layers: None, plugins: &[plugin] };
    [
        each(ExtensionKind::Hook, sources.hooks(), |hook| hook.line()),
        each(ExtensionKind::Server, sources.servers(), |server| server.line()),
        each(ExtensionKind::LanguageServer, sources.language_servers(None), |server| server.program.line()),
        each(ExtensionKind::Skill, sources.skills(), |skill| skill.description.clone()),
        plugin.profiles().into_iter().map(|(name, description)| (ExtensionKind::Agent, name, description)).collect(),
    ]
    .concat()
}

impl Engine {
    /// As `preview_plugin`, for a folder or a ZIP that a command line names.
    pub async fn preview_plugin_at(&self, path: &Path) -> Result<PluginPreview> {
        self.preview_of(Source::Path {
            path: path.canonicalize().map_err(|error| refusal(format!("It cannot be read: {error}")))?,
        })
        .await
    }

    async fn preview_of(&self, source: Source) -> Result<PluginPreview> {
        let (id, plugin) = self.stage_plugin(source).await?;
        let (projection, parts, receipt) = (self.projection(None), parts(self, &plugin), plugin.receipt.as_ref());
        if parts.is_empty() {
            return Err(Error::invalid(
                "It has no skills, commands, agents, hooks or servers, so it is no plugin that Treadle can use.",
            ));
        }
        let version = |plugin: &Plugin| plugin.text("version").map(|version| projection.text(version).clipped(40));
        let (files, bytes) = Bundle(plugin.root.clone()).read("").map_err(refusal)?.count();
        Ok(PluginPreview {
            id,
            name: projection.text(&plugin.name),
            version: version(&plugin),
            description: projection.text(plugin.text("description").unwrap_or_default()),
            commit: receipt.and_then(|it| it.commit.as_deref()).map(|commit| projection.text(commit)),
            signature: match receipt.and_then(|it| it.signer.as_deref()).map(|key| (key, self.publisher_of(key))) {
                None => Signature::Unsigned,
                Some((_, Some(name))) => Signature::Trusted { publisher: projection.text(&name) },
                Some((key, None)) => Signature::Unknown { key: projection.text(key) },
            },
            parts: parts
                .iter()
                .map(|(kind, name, summary)| PluginPart {
                    kind: *kind,
                    name: projection.text(name),
                    summary: projection.text(summary),
                })
                .collect(),
            files: files as u32,
            bytes,
            replaces: match Shelf::of(&self.folders).get(&plugin.name) {
                None => Replaces::Nothing,
                Some(old) if old.receipt == plugin.receipt => Replaces::Same,
                Some(old) => Replaces::Other { version: version(&old) },
            },
        })
    }
}

pub async fn preview_plugin(engine: &Engine, source: PluginSource) -> Result<Option<PluginPreview>> {
    let source = match source {
        PluginSource::Folder => engine.natively(|native| native.pick_folder()).await?.map(|path| Source::Path { path }),
        PluginSource::Zip => engine.natively(|native| native.pick_archive()).await?.map(|path| Source::Path { path }),
        PluginSource::Git { url, commit } => Some(Source::Git { url: url.trim().into(), commit: commit.trim().into() }),
        PluginSource::Marketplace { marketplace, plugin } => Some(Source::Marketplace { marketplace, plugin }),
        PluginSource::Update { plugin } => {
            let receipt = Shelf::of(&engine.folders).get(&plugin).and_then(|it| it.receipt);
            let source =
                receipt.ok_or_else(|| Error::new(ErrorCode::NotFound, "No plugin of that name is installed."))?.source;
            if let Source::Marketplace { marketplace, .. } = &source
                && let Some(url) = engine.marketplace(marketplace)?.url
            {
                engine.add_git_marketplace(&url).await?;
            }
            Some(source)
        }
    };
    futures_util::future::OptionFuture::from(source.map(|source| engine.preview_of(source))).await.transpose()
}

pub async fn install_plugin(engine: &Engine, InstallPlugin { preview }: InstallPlugin) -> Result<()> {
    let (_turn, shelf) = (engine.store.lock("plugins").await?, Shelf::of(&engine.folders));
    let plugin = shelf
        .staged(&preview)
        .map_err(|_| Error::stale("That preview has lapsed.").hint("Preview the plugin again."))?;
    let signer = |plugin: &Plugin| plugin.receipt.as_ref()?.signer.clone();
    match (signer(&plugin), shelf.get(&plugin.name).as_ref().and_then(signer)) {
        (Some(key), _) if engine.publisher_of(&key).is_none() => {
            Err(Error::new(ErrorCode::Forbidden, "It is signed by a publisher that you have not trusted.")
                .hint(format!("Its key is {key}")))
        }
        (None, Some(_)) => {
            Err(Error::new(ErrorCode::Forbidden, "The installed plugin is signed, and this one is not.")
                .hint("Remove that one first, if you mean it."))
        }
        _ => shelf.install(&plugin).map_err(refusal),
    }?;
    engine.end_barred_programs().await
}

pub async fn plugin_sources(engine: &Engine, (): ()) -> Result<PluginSources> {
    let projection = engine.projection(None);
    let offered = |it: &plugins::Offered| OfferedPlugin {
        name: projection.text(&it.name),
        description: projection.text(it.entry["description"].as_str().unwrap_or_default()).clipped(300),
    };
    let market = |market: &plugins::Marketplace| {
        let list = market.offered();
        Marketplace {
            name: projection.text(&market.name),
            plugins: list.iter().flatten().map(offered).collect(),
            problem: list.err().map(|it| projection.text(&it)),
        }
    };
    let publisher =
        |(name, key): (&String, &String)| Publisher { name: projection.text(name), key: projection.text(key) };
    Ok(PluginSources {
        marketplaces: plugins::Marketplace::all(&engine.folders).iter().map(market).collect(),
        publishers: engine.settings()?.publishers.iter().map(publisher).collect(),
    })
}

pub async fn add_marketplace(engine: &Engine, AddMarketplace { address }: AddMarketplace) -> Result<bool> {
    match address {
        Some(address) => engine.add_git_marketplace(address.trim()).await.map(|()| true),
        None => engine
            .natively(|native| native.pick_folder())
            .await?
            .map_or(Ok(false), |folder| engine.add_marketplace_at(&folder).map(|()| true)),
    }
}

pub async fn remove_marketplace(engine: &Engine, Named { name }: Named) -> Result<()> {
    engine.marketplace(&name)?.remove(&engine.folders).map_err(refusal)
}

pub async fn trust_publisher(engine: &Engine, TrustPublisher { name, key }: TrustPublisher) -> Result<()> {
    let (name, key) = (
        super::threads::accept_title(&name).map_err(|_| Error::invalid("Give the publisher a short name."))?,
        key.trim(),
    );
    if !plugins::is_key(key) || engine.masker.mask(&name) != name {
        return Err(Error::invalid("A publisher's key is the 32 bytes of an Ed25519 public key, in Base64."));
    }
    if engine.settings()?.publishers.get(&name).is_some_and(|known| known != key) {
        return Err(Error::invalid("Another key has that name.").hint("Revoke that one first, or choose another name."));
    }
    Settings::save(&engine.folders.settings_file, &["publishers"], &name, key)?;
    engine.stir();
    Ok(())
}

pub async fn revoke_publisher(engine: &Engine, Named { name }: Named) -> Result<()> {
    if !Settings::load(&engine.folders.settings_file)?.publishers.contains_key(&name) {
        return Err(Error::new(ErrorCode::NotFound, "Your settings have no publisher of that name."));
    }
    Settings::save(&engine.folders.settings_file, &["publishers"], &name, Value::Null)?;
    engine.end_barred_programs().await
}
