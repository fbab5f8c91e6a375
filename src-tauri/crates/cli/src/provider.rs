//! `treadle provider`.

use std::io::{IsTerminal, stderr};

use futures_util::StreamExt;
use serde_json::{Value, json};
use treadle_api::{Commands, ErrorCode, KeySource, OfModel, Provider, PullProgress, Shown};
use treadle_engine::{Engine, Error};

use crate::{spelled_out, terminal};

#[derive(clap::Subcommand)]
pub enum ProviderCommand {
    /// List the providers, and say which are ready. It asks no vendor
    List {
        /// Print [{id, name, kind, ready, key, address, models, problem}]
        #[arg(long)]
        json: bool,
    },
    /// Prove that a model takes the key, calls a tool and reads its result. It makes two small requests
    Test {
        /// Default: the default model. For a provider alone, its best or first model
        #[arg(value_name = "PROVIDER[/MODEL]")]
        target: Option<String>,
        /// Print {ok, model, duration_ms} or {ok, model, cause, message, hint}
        #[arg(long)]
        json: bool,
    },
    /// Have Ollama download a model
    Pull {
        /// Default: a small one that calls tools
        model: Option<String>,
    },
}

pub async fn run(engine: &Engine, command: ProviderCommand) -> Result<(), Error> {
    match command {
        ProviderCommand::List { json } => list(engine, json).await,
        ProviderCommand::Test { target, json } => test(engine, target.as_deref(), json).await,
        ProviderCommand::Pull { model } => pull(engine, engine.model_to_pull(model.as_deref())?).await,
    }
}

async fn list(engine: &Engine, is_json: bool) -> Result<(), Error> {
    let providers = engine.list_providers(()).await.map_err(spelled_out)?.providers;
    if is_json {
        return terminal::print(&providers.iter().map(entry).collect::<Value>().to_string());
    }
    let width = providers.iter().map(|provider| provider.id.as_str().len()).max().unwrap_or(0);
    providers.iter().try_for_each(|provider| {
        let (id, ready) = (provider.id.as_str(), if provider.ready { "ready" } else { "-" });
        terminal::print(&terminal::harmless(&format!("{id:width$}  {ready:5}  {}", state(provider))))
    })
}

fn entry(provider: &Provider) -> Value {
    json!({
        "id": provider.id,
        "name": provider.name.spelled_out(),
        "kind": provider.kind,
        "ready": provider.ready,
        "key": provider.key,
        "address": provider.address.as_ref().map(Shown::spelled_out),
        "models": provider.models.iter().map(Shown::spelled_out).collect::<Vec<_>>(),
        "problem": provider.problem.clone().map(|problem| spelled_out(problem).to_string()),
    })
}

fn state(provider: &Provider) -> String {
    let Provider { id, ready, key, key_variable, address, models, problem, pull_offer, .. } = provider;
    let variable = key_variable.as_ref().map(Shown::spelled_out);
    if let Some(problem) = problem {
        return spelled_out(problem.clone()).to_string();
    }
    let Some(address) = address.as_ref().map(Shown::spelled_out) else { return "no address".into() };
    match (key, pull_offer) {
        (_, Some(offer)) => format!("no model calls tools; run `treadle provider pull {id}/{}`", offer.spelled_out()),
        (KeySource::Environment, _) => format!("{address}, key from {}", variable.unwrap_or_default()),
        (KeySource::Keychain, _) => format!("{address}, key from the keychain"),
        (KeySource::Command, _) => format!("{address}, key from a command"),
        (KeySource::None, _) if *ready => format!("{address}, models: {}", models.len()),
        (KeySource::None, _) => match variable {
            Some(variable) => format!("no key; set {variable} or run `treadle auth login {id}`"),
            None => format!("no server at {address}"),
        },
    }
}

async fn test(engine: &Engine, target: Option<&str>, is_json: bool) -> Result<(), Error> {
    let (model, tested) = match engine.model_to_test(target).await {
        Ok(model) => (Some(model.clone()), engine.test(&model).await),
        Err(failed) => (None, Err(failed)),
    };
    let line = match (&tested, is_json) {
        (Ok(took), true) => json!({"ok": true, "model": model, "duration_ms": took.as_millis() as u64}).to_string(),
        (Ok(took), false) => terminal::harmless(&format!(
            "{} works: it called a tool and read the result in {:.1} s.",
            model.unwrap_or_default(),
            took.as_secs_f64()
        )),
        (Err(failed), true) => {
            let Error { message, hint, .. } = &failed.error;
            json!({"ok": false, "model": model, "cause": failed.cause, "message": message, "hint": hint}).to_string()
        }
        (Err(failed), false) => return Err(failed.error.clone()),
    };
    terminal::print(&line)?;
    tested.map(drop).map_err(|failed| failed.error)
}

async fn pull(engine: &Engine, model: String) -> Result<(), Error> {
    let mut updates = engine.pull_model(OfModel { model: model.clone() }).await.map_err(spelled_out)?;
    let mut meter = Meter { is_live: stderr().is_terminal(), last: None };
    while let Some(update) = updates.next().await {
        match update {
            PullProgress::Working { status, completed_bytes, total_bytes } => {
                meter.show(status.spelled_out(), completed_bytes, total_bytes);
            }
            PullProgress::Done => return terminal::print(&format!("{model} is ready.")),
            PullProgress::Failed { error } => return Err(spelled_out(error)),
        }
    }
    Err(Error::new(ErrorCode::Internal, "The download ended without a result."))
}

/// On a terminal it redraws one line. Elsewhere it writes one for each status and each tenth.
struct Meter {
    is_live: bool,
    last: Option<(String, Option<u128>)>,
}

impl Meter {
    fn show(&mut self, status: String, completed: u64, total: u64) {
        let percent = (u128::from(completed) * 100).checked_div(total.into());
        let amount = percent.map(|percent| format!("{percent:3}% of {} MB  ", total.div_ceil(1_000_000)));
        let line = format!("{}{}", amount.unwrap_or_default(), status.replace('\n', " "));
        let now = (status, percent.map(|percent| percent / 10));
        match self.last.replace(now.clone()) {
            // The cursor goes up to the last line, and clears it.
            Some(_) if self.is_live => eprint!("\x1b[1A\x1b[2K"),
            Some(last) if last == now => return,
            _ => {}
        }
        terminal::tell(&line);
    }
}
