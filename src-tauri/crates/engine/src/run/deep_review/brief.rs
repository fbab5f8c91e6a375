//! What reviewers and verifiers are given.

use serde_json::{Value, json};
use treadle_api::{ErrorCode, OfReview, ReviewKind, ReviewScope};
use treadle_exec::keep_ends;

use crate::prompt::delimited;
use crate::run::Run;
use crate::tools::answer::evidence_schema;
use crate::{Error, Result};

/// How much of a diff one reviewer gets.
const PART_BYTES: usize = 60_000;
const MAX_PARTS: usize = 12;
const GUIDE: &str = "REVIEW.md";
const GUIDE_BYTES: usize = 20_000;

/// Each is a title and what to look for.
pub fn lenses(kind: ReviewKind) -> &'static [(&'static str, &'static str)] {
    match kind {
        ReviewKind::Review => &[
            ("logic", "wrong logic, broken callers and contracts, races, and data that can be lost"),
            ("edge cases", "bad or empty input, limits, errors that are dropped, and resources that are not released"),
            (
                "tests",
                "behaviour with no test, tests that prove nothing or were weakened, and breaches of the project's rules",
            ),
        ],
        ReviewKind::Security => &[
            ("input", "outside input that reaches a query, a command, a path, a page, a parser or an address"),
            (
                "access",
                "missing authentication or authorization, exposed secrets, weak cryptography and unsafe defaults",
            ),
        ],
        ReviewKind::Simplify => &[
            ("reuse", "code that repeats itself, or what the project or its libraries have already"),
            ("complexity", "dead code, needless layers and state, and needless work"),
        ],
    }
}

pub fn findings_schema() -> Value {
    json!({"type": "object", "required": ["findings"], "properties": {"findings": {"type": "array", "maxItems": 15, "items": {
        "type": "object", "required": ["path", "line", "severity", "title", "body"], "properties": {
            "path": {"type": "string", "description": "From the project's root"},
            "line": {"type": "integer", "minimum": 1, "maximum": 100_000_000, "description": "In the file as it is now"},
            "end_line": {"type": "integer", "minimum": 1, "maximum": 100_000_000},
            "severity": {"type": "string", "enum": ["low", "medium", "high", "critical"]},
            "title": {"type": "string", "minLength": 1, "maxLength": 150},
            "body": {"type": "string", "maxLength": 2000, "description": "When it goes wrong, what follows, and the fix"},
        },
    }}}})
}

pub fn verdict_schema() -> Value {
    json!({"type": "object", "required": ["holds", "reason", "evidence"], "properties": {
        "holds": {"type": "boolean", "description": "Whether the code as it is now really has this problem"},
        "reason": {"type": "string", "maxLength": 1000},
        "evidence": evidence_schema(),
    }})
}

impl Run {
    /// The project's own word on reviews. It is empty where there is none.
    pub(super) fn review_guide(&self) -> Result<String> {
        let text = self.engine.text_in(&self.workspace, GUIDE.as_ref());
        if text.is_empty() && self.workspace.root().join(GUIDE).metadata().is_ok_and(|it| it.len() > 3) {
            self.journal.record(&crate::log::Event::Notice {
                text: format!("{GUIDE} is no text file of this project, so it is left out."),
            })?;
        }
        Ok(match text.trim().is_empty() || !self.rules()?.is_open(&self.workspace.root().join(GUIDE)) {
            true => String::new(),
            false => format!(
                "\nThe project says this of reviews. Follow it.\n{}",
                delimited("review-guide", &keep_ends(&text, GUIDE_BYTES))
            ),
        })
    }

    /// What is to be reviewed, in as many parts as it takes. There are none where nothing has changed.
    pub(super) async fn review_parts(&self, target: &str) -> Result<Vec<String>> {
        let scopes = match target.strip_prefix("--base") {
            Some(base) => vec![ReviewScope::Branch { base: Some(base.trim_start_matches('=').trim().into()) }],
            None if target.is_empty() => {
                vec![ReviewScope::Uncommitted, ReviewScope::Branch { base: None }, ReviewScope::Thread]
            }
            None => {
                let found =
                    self.workspace.resolve(target.trim_start_matches('@')).ok().filter(|it| it.absolute().exists());
                let unknown = || {
                    Error::invalid(format!("The workspace has no folder or file {}.", json!(target)))
                        .hint("Name one, or --base BRANCH, or nothing.")
                };
                return Ok(vec![format!("Review all the code in {}.", json!(found.ok_or_else(unknown)?.name()))]);
            }
        };
        let (place, access, is_named) = (self.engine.place_of(self.thread())?, self.rules()?, scopes.len() == 1);
        for scope in scopes {
            let may_fail = !is_named && matches!(scope, ReviewScope::Branch { .. });
            let reader = match self.engine.fresh_reader(&OfReview { place: place.clone(), scope }).await {
                Err(error) if may_fail || (!is_named && error.code == ErrorCode::NoRepository) => continue,
                reader => reader?,
            };
            let mut parts = Vec::<String>::new();
            for file in
                reader.listing.files.iter().filter(|file| access.is_open(&self.workspace.root().join(&file.path)))
            {
                let patch = reader.numbered_patch(file).await?;
                let mut rest = patch.as_str();
                while !rest.is_empty() {
                    let piece;
                    (piece, rest) = crate::context::parts(rest, PART_BYTES);
                    let piece = format!("\nIn {}:\n{piece}", json!(file.path.to_string_lossy()));
                    match parts.last_mut() {
                        Some(last) if last.len() + piece.len() <= PART_BYTES => *last += &piece,
                        _ => parts.push(piece),
                    }
                }
                if parts.len() > MAX_PARTS || reader.listing.omitted > 0 {
                    return Err(Error::invalid("The diff is larger than a review can take, about 700 KB.")
                        .hint("Review it folder by folder."));
                }
            }
            if !parts.is_empty() {
                return Ok(parts
                    .iter()
                    .map(|part| {
                        format!(
                            "Review this change. Each line has its number in the file.\n{}",
                            delimited("diff", part)
                        )
                    })
                    .collect());
            }
        }
        Ok(Vec::new())
    }
}
