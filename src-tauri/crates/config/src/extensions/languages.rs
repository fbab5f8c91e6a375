//! Language servers: those in the settings, and the usual ones that are installed.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use treadle_api::TrustKind;

use super::{Found, Program, Provenance, Sources, typed};
use crate::Claim;

/// A name, its command lines from the best on, and each file ending with its language.
type Usual = (&'static str, &'static [&'static str], &'static [(&'static str, &'static str)]);

const USUAL: [Usual; 4] = [
    ("go", &["gopls"], &[(".go", "go")]),
    (
        "python",
        &["pyright-langserver --stdio", "basedpyright-langserver --stdio", "pylsp"],
        &[(".py", "python"), (".pyi", "python")],
    ),
    ("rust", &["rust-analyzer"], &[(".rs", "rust")]),
    (
        "typescript",
        &["typescript-language-server --stdio", "vtsls --stdio"],
        &[
            (".ts", "typescript"),
            (".mts", "typescript"),
            (".cts", "typescript"),
            (".tsx", "typescriptreact"),
            (".js", "javascript"),
            (".mjs", "javascript"),
            (".cjs", "javascript"),
            (".jsx", "javascriptreact"),
        ],
    ),
];

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LanguageServer {
    #[serde(flatten)]
    pub program: Program,
    pub extension_to_language: BTreeMap<String, String>,
    #[serde(default)]
    pub initialization_options: Value,
    #[serde(default)]
    pub settings: Value,
}

impl LanguageServer {
    pub fn language_of(&self, file: &Path) -> Option<&str> {
        let ending = file.extension()?;
        let known =
            self.extension_to_language.iter().find(|(own, _)| ending.eq_ignore_ascii_case(own.trim_start_matches('.')));
        known.map(|(_, language)| language.as_str())
    }
}

impl Sources<'_> {
    /// With no search path, the usual ones are left out.
    pub fn language_servers(&self, search_path: Option<&OsStr>) -> Vec<Found<LanguageServer>> {
        let written = self.written(TrustKind::LanguageServer, |settings| &settings.language_servers);
        let added = self.plugins.iter().flat_map(|plugin| plugin.entries("lspServers", ".lsp.json"));
        let mut found: Vec<_> = written.into_iter().chain(added).map(|entry| entry.map(|it| typed(&it))).collect();
        for (search_path, (name, lines, endings)) in search_path.into_iter().flat_map(|path| USUAL.map(|it| (path, it)))
        {
            let extension_to_language =
                endings.iter().map(|&(ending, language)| (ending.into(), language.into())).collect();
            let server = Program::first_of(lines, search_path).map(|program| LanguageServer {
                program,
                extension_to_language,
                ..Default::default()
            });
            let missing = || format!("{} is not installed", lines[0].split(' ').next().unwrap_or_default());
            found.push(Found::new(name, Provenance::Installed, server.ok_or_else(missing)));
        }
        for server in found.iter_mut().filter(|server| server.claim.is_none() && server.from != Provenance::Flag) {
            server.claim = self.project().map(|_| Claim::of_language_servers());
        }
        found
    }
}
