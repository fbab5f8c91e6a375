use serde_json::{Value, json};

use crate::effort::Reasoning;
use crate::wire::text;
use crate::{Endpoint, Error, Facts, http};

/// Ollama reserves memory for the whole window, and many models' full windows fit no desktop.
const MAX_DEFAULT_WINDOW: u64 = 32_768;

/// What `/api/show` says about a model.
#[derive(Clone, Copy)]
pub(crate) struct Shown {
    pub context_window: u32,
    pub tools: bool,
    images: bool,
    thinking: bool,
}

impl Shown {
    /// Fills in what the user has not said.
    pub fn added_to(self, facts: Facts) -> Facts {
        Facts {
            context_window: facts.context_window.or(Some(self.context_window)),
            images: facts.images.or(Some(self.images)),
            reasoning: if self.thinking { facts.reasoning } else { Reasoning::Never },
            ..facts
        }
    }
}

pub(crate) async fn show(endpoint: &Endpoint, model: &str) -> Result<Shown, Error> {
    let shown =
        http::document(endpoint, http::post(endpoint, "api/show", json!({"model": model}).to_string())?).await?;
    // An older server lists no capabilities; it then refuses by itself what a model cannot do.
    let can = |ability: &str| shown["capabilities"].as_array().map(|all| all.iter().any(|one| one == ability));
    Ok(Shown {
        context_window: u32::try_from(window(&shown)).unwrap_or(u32::MAX),
        tools: can("tools").unwrap_or(true),
        images: can("vision").unwrap_or(true),
        thinking: can("thinking").unwrap_or(false),
    })
}

/// A `num_ctx` in the Modelfile is the user's choice, so it may exceed the cap.
fn window(shown: &Value) -> u64 {
    let info = &shown["model_info"];
    let trained = info[format!("{}.context_length", text(&info["general.architecture"]))].as_u64();
    let chosen = text(&shown["parameters"]).lines().find_map(|line| line.strip_prefix("num_ctx")?.trim().parse().ok());
    let positive = |count: Option<u64>| count.filter(|count| *count > 0);
    positive(chosen).unwrap_or(MAX_DEFAULT_WINDOW).min(positive(trained).unwrap_or(u64::MAX))
}
