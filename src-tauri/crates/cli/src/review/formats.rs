//! Findings for people, scripts, code scanning and GitHub Actions. Scripts read these, so they are written out here.

use clap::ValueEnum;
use serde_json::{Value, json};
use treadle_api::*;
use treadle_engine::markdown::{plain, quoted};

use crate::checkpoints::name;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Markdown,
    /// {thread, findings}, with the rejected ones
    Json,
    /// SARIF 2.1.0
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

impl Format {
    pub fn write(self, thread: &ThreadId, all: &[Finding], standing: &[&Finding]) -> String {
        match self {
            Self::Markdown if standing.is_empty() => "# Review\n\nNo findings.".into(),
            Self::Markdown => {
                standing.iter().map(|it| section(it)).fold("# Review".into(), |text, section| text + "\n\n" + &section)
            }
            Self::Json => {
                format!("{:#}", json!({"thread": thread, "findings": all.iter().map(object).collect::<Value>()}))
            }
            Self::Sarif => format!("{:#}", sarif(standing)),
            Self::Github => standing.iter().map(|it| annotation(it)).collect::<Vec<_>>().join("\n"),
        }
    }
}

fn lines(finding: &Finding) -> (u32, u32) {
    finding.lines.as_ref().map_or((1, 1), |lines| (lines.first, lines.last))
}

/// `words` are for low, medium and the rest.
fn level(finding: &Finding, words: [&'static str; 3]) -> &'static str {
    words[(finding.severity as usize).min(2)]
}

fn section(it: &Finding) -> String {
    let place = format!("{}:{}", plain(&it.path.spelled_out()), lines(it).0);
    let state = if it.state == FindingState::Draft { "not verified".into() } else { name(it.state) };
    format!(
        "## {}\n\n{place} · {} · {state}\n\n{}",
        plain(&it.title.spelled_out()),
        name(it.severity),
        quoted(&it.body.spelled_out())
    )
}

fn object(it: &Finding) -> Value {
    let proof = |proof: &Proof| json!({"call": proof.call.spelled_out(), "status": name(proof.status), "shows": proof.shows.spelled_out()});
    let last = it.history.last();
    json!({
        "id": it.id, "kind": name(it.kind), "severity": name(it.severity), "state": name(it.state),
        "path": it.path.spelled_out(), "line": lines(it).0, "end_line": lines(it).1,
        "title": it.title.spelled_out(), "body": it.body.spelled_out(),
        "reason": last.map(|step| step.reason.spelled_out()),
        "evidence": last.iter().flat_map(|step| &step.evidence).map(proof).collect::<Value>(),
    })
}

fn sarif(findings: &[&Finding]) -> Value {
    let uri = |path: String| {
        let part =
            |part: &str| url::form_urlencoded::byte_serialize(part.as_bytes()).collect::<String>().replace('+', "%20");
        path.split('/').map(part).collect::<Vec<_>>().join("/")
    };
    // In a message, braces are placeholders and square brackets are links.
    let text = |it: &Finding| {
        let text = format!("{}\n\n{}", it.title.spelled_out(), it.body.spelled_out());
        text.replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]")
    };
    let result = |it: &&Finding| {
        json!({
            "ruleId": name(it.kind),
            "level": level(it, ["note", "warning", "error"]),
            "message": {"text": text(it)},
            "locations": [{"physicalLocation": {
                "artifactLocation": {"uri": uri(it.path.spelled_out())},
                "region": {"startLine": lines(it).0, "endLine": lines(it).1},
            }}],
            "properties": {"severity": name(it.severity), "state": name(it.state)},
        })
    };
    let rules = [
        (ReviewKind::Review, "A bug"),
        (ReviewKind::Security, "A vulnerability"),
        (ReviewKind::Simplify, "Code that could be simpler"),
    ];
    let rules = rules.map(|(kind, text)| json!({"id": name(kind), "shortDescription": {"text": text}}));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "Treadle", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "results": findings.iter().map(result).collect::<Value>(),
        }],
    })
}

/// One line, whatever its texts hold, so that none can start a command of its own.
fn annotation(it: &Finding) -> String {
    let data = |text: &Shown| text.spelled_out().replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &Shown| data(text).replace(':', "%3A").replace(',', "%2C");
    let ((first, last), level) = (lines(it), level(it, ["notice", "warning", "error"]));
    format!(
        "::{level} file={},line={first},endLine={last},title={}::{}",
        property(&it.path),
        property(&it.title),
        data(&it.body)
    )
}
