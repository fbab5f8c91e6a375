//! Adds, changes and removes providers for the window, which must not be able to send a secret somewhere new.

use serde_json::{Value, json};
use treadle_api::{Header, Projection, ProviderKind, SaveProvider};
use treadle_config::{Headers, ProviderName, Settings, Timeout};
use url::Url;

use super::{Provider, address, key_variables, keys};
use crate::{Engine, Error, Result};

const COMMAND_BYTES: usize = 4096;
/// A header whose name holds one of these carries a credential, whatever its value looks like.
const CREDENTIAL_NAMES: [&str; 6] = ["authorization", "key", "token", "secret", "password", "cookie"];

impl Engine {
    pub(crate) fn change_provider(&self, input: SaveProvider) -> Result<()> {
        let (settings, projection) = (self.settings()?, self.projection(None));
        self.learn_named_secrets(&settings);
        let id = ProviderName::try_from(input.provider.to_string()).map_err(invalid)?.to_string();
        let provider = Provider::new(&id, &settings);
        if !matches!(provider.preset.kind, ProviderKind::Server | ProviderKind::Custom) {
            return Err(Error::invalid(format!("{} is built in, and cannot be changed here.", provider.preset.name))
                .hint("For another address, add a provider under a new name."));
        }
        let (url, is_new_text) = self.new_address(&provider, &input, &projection)?;
        if let Some(seconds) = input.timeout_seconds {
            Timeout::try_from(json!(seconds)).map_err(invalid)?;
        }
        let mut values = vec![
            ("protocol", json!(input.protocol)),
            ("timeoutSeconds", input.timeout_seconds.into()),
            ("keyCommand", self.new_command(&provider, input.key_command, &projection)?.into()),
            ("allowHttpTo", url.host_str().filter(|_| input.allows_http).into()),
        ];
        if is_new_text {
            values.insert(0, ("baseUrl", url.as_str().into()));
        }
        if let Some(headers) = input.headers {
            values.push(("headers", self.new_headers(headers, &settings, &projection)?.written()));
        }
        Ok(Settings::save_all(&self.folders.settings_file, &["providers", &id], values)?)
    }

    /// The key goes first, because it could not be found without the provider's address.
    pub(crate) async fn delete_provider(&self, id: &str) -> Result<()> {
        let provider = Provider::named(id, &self.settings()?)?;
        if provider.preset.kind != ProviderKind::Custom {
            return Err(Error::invalid(format!("{} is built in, and cannot be removed.", provider.preset.name)));
        }
        if matches!(provider.address(&self.environment), Ok(Some(_))) && keys::has_keychain().await {
            self.delete_key(id).await?;
        }
        Ok(Settings::save(&self.folders.settings_file, &["providers"], id, Value::Null)?)
    }

    /// The address, and whether it differs from the one that was shown, which may have a hidden query.
    fn new_address(&self, provider: &Provider, input: &SaveProvider, projection: &Projection) -> Result<(Url, bool)> {
        // One that cannot be read is being corrected.
        let old = provider.address(&self.environment).unwrap_or_default();
        let is_shown = |old: &&Url| projection.text(address::displayed(old)).as_str() == input.url.trim();
        if let Some(old) = old.as_ref().filter(is_shown) {
            return Ok((old.clone(), false));
        }
        let url = (provider.preset.parse_url)(&self.storable("The address", &input.url, projection)?)?;
        if let Some((variable, _)) = provider.address_from(&self.environment) {
            return Err(
                Error::invalid(format!("The address comes from {variable}.")).hint("Unset it and start Treadle again.")
            );
        }
        if old.as_ref().is_some_and(|old| old.origin() == url.origin()) {
            return Ok((url, true));
        }
        let is_its_own = url.scheme() == "https"
            && provider.preset.domains.iter().any(|domain| url.host_str().is_some_and(|host| host.ends_with(domain)));
        let is_first = provider.saved.base_url.is_none() && !provider.needs_key();
        let variable = provider.key_variable().filter(|name| self.environment.text(name).is_some());
        if let Some(variable) = variable.filter(|_| !is_its_own && !is_first) {
            return Err(Error::invalid(format!("The key in {variable} would go to a new address."))
                .hint(format!("If you want that, change {} yourself.", provider.setting("baseUrl"))));
        }
        if input.headers.is_none() && provider.saved.headers.names().next().is_some() {
            return Err(Error::invalid("The extra headers were saved for another address.").hint("Enter them again."));
        }
        Ok((url, true))
    }

    fn new_command(
        &self,
        provider: &Provider,
        text: Option<String>,
        projection: &Projection,
    ) -> Result<Option<String>> {
        let Some(text) = text.filter(|text| !text.trim().is_empty()) else { return Ok(None) };
        if let Some(saved) = provider.key_command().filter(|saved| projection.text(saved).as_str() == text) {
            return Ok(Some(saved.into()));
        }
        if text.len() > COMMAND_BYTES || text.contains('\0') {
            return Err(Error::invalid("The key command must be text of at most 4 KiB."));
        }
        self.storable("The key command", text.trim(), projection).map(Some)
    }

    fn new_headers(&self, headers: Vec<Header>, settings: &Settings, projection: &Projection) -> Result<Headers> {
        let checked = headers.iter().map(|Header { name, value }| {
            let (name, value) = (self.storable("A header's name", name.trim(), projection)?, value.trim());
            let is_credential = CREDENTIAL_NAMES.iter().any(|word| name.to_lowercase().contains(word));
            if is_credential && !value.contains("${") {
                return Err(holds_a_key("A header"));
            }
            Ok((name, self.storable("A header", value, projection)?))
        });
        let headers = Headers::new(checked.collect::<Result<_>>()?).map_err(invalid)?;
        let named = settings.providers.values().filter_map(|saved| Some(saved.key_variable.as_ref()?.as_str()));
        let is_a_key =
            |variable: &&str| key_variables().any(|it| it == *variable) || named.clone().any(|it| it == *variable);
        if let Some(variable) = headers.variables().find(is_a_key) {
            return Err(Error::invalid(format!(
                "{variable} is a provider's own key, and cannot go into a header here."
            ))
            .hint("Use a variable of another name."));
        }
        Ok(headers)
    }

    /// The text with its locations put back, unless it holds a secret or the mark of one.
    fn storable(&self, what: &str, text: &str, projection: &Projection) -> Result<String> {
        let text = projection.restore(text);
        if self.masker.mask(&text) != text || text.contains("[secret") { Err(holds_a_key(what)) } else { Ok(text) }
    }
}

fn invalid(problem: impl std::fmt::Display) -> Error {
    Error::invalid(format!("{problem}."))
}

fn holds_a_key(what: &str) -> Error {
    Error::invalid(format!("{what} holds a key, and a key is never written to a file.")).hint(
        "Paste it as the provider's key, or keep it in an environment variable. A header can name that as ${NAME}.",
    )
}
