use std::cmp::Reverse;

use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, LookupKind, Projection, ToolCall};

use super::calls::USE_TOOL;
use super::{Context, Effect, Offer, Prepared, Refusal, SPECS, Spec, Tool, parser};
use crate::access::Access;
use crate::log::{Detail, Outcome};

const MAX_FOUND: usize = 5;
/// A shorter word is in every description.
const WORD_BYTES: usize = 4;

pub const SPEC: Spec = Spec {
    name: "ToolSearch",
    effect: Effect::Read,
    offer: Offer::Always,
    // It names no tool, so that a new one leaves every request as it is.
    description: "Finds rarer tools and returns their schemas, for work such as committing, handling jobs, driving a browser, verifying a UI, proposing a check, mapping a repository, editing a \
        notebook, paging long output or messaging another thread. Look here before you do by hand what a tool may do. Call one with UseTool.",
    schema: || {
        json!({"type": "object", "required": ["query"], "properties": {
            "query": {"type": "string", "description": "A few keywords, or names of tools. Empty lists them all"},
        }})
    },
    parse: parser::<ToolSearch>,
};

#[derive(Deserialize)]
struct ToolSearch {
    #[serde(default)]
    query: String,
}

impl Tool for ToolSearch {
    fn prepare(self: Box<Self>, Context { paths, .. }: Context) -> Result<Prepared, Refusal> {
        Ok(Prepared::new(None, async move |_| Ok(Outcome::succeeded(self.answer(&paths.access)))))
    }

    fn view(&self, _: Option<&Detail>, projection: &Projection) -> ToolCall {
        let subject = (!self.query.trim().is_empty()).then(|| projection.text(&self.query));
        ToolCall::Lookup { kind: LookupKind::Tools, subject }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Searching, Some(&self.query))
    }
}

impl ToolSearch {
    fn answer(&self, access: &Access) -> String {
        let deferred = || SPECS.iter().filter(|spec| spec.offer != Offer::Always && access.withholding(spec).is_none());
        let query = self.query.to_lowercase();
        let words: Vec<_> = query.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let mut found: Vec<_> = deferred().filter(|spec| words.contains(&spec.name.to_lowercase().as_str())).collect();
        if found.is_empty() {
            found = deferred().filter(|spec| score(spec, &words) > 0).collect();
            found.sort_by_key(|spec| Reverse(score(spec, &words)));
            found.truncate(MAX_FOUND);
        }
        if found.is_empty() {
            let summary = |spec: &Spec| spec.description.split_inclusive(". ").next().unwrap_or_default().trim_end();
            let listed: String = deferred().map(|spec| format!("\n{}: {}", spec.name, summary(spec))).collect();
            return format!("These are all the rarer tools. Search for a name to get its schema.{listed}");
        }
        let describe = |spec: &&Spec| {
            format!("\n{}", json!({"name": spec.name, "description": spec.description, "input": (spec.schema)()}))
        };
        format!("Call these with {USE_TOOL}.{}", found.iter().map(describe).collect::<String>())
    }
}

/// A word counts for more in the name than in the description.
fn score(spec: &Spec, words: &[&str]) -> usize {
    let (name, description) = (spec.name.to_lowercase(), spec.description.to_lowercase());
    let of_word = |word: &&str| {
        let stem = word.strip_suffix("ing").or(word.strip_suffix('s')).unwrap_or(word);
        3 * usize::from(stem.len() >= WORD_BYTES - 1 && name.contains(stem))
            + usize::from(stem.len() >= WORD_BYTES && description.contains(stem))
    };
    words.iter().map(of_word).sum()
}
