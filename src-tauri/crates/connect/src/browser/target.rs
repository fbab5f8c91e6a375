//! From a target to the one element that it means.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::outline::Line;
use super::{Browser, Result, Target, failed, text, value_of};
use crate::lock;

/// How long an element gets to appear.
const APPEAR: Duration = Duration::from_secs(3);
pub const POLL: Duration = Duration::from_millis(100);
const LISTED: usize = 8;

/// The DOM node that a target stands for.
#[derive(Clone, Copy)]
pub struct Element(pub u64);

impl Browser {
    /// Those that are shown. A name may be a part of the element's, where none has exactly that one.
    pub(super) async fn matches(&mut self, target: &Target) -> Result<Vec<Element>> {
        if let Some(reference) = &target.reference {
            self.refs.follow(lock(&self.record).loads);
            let node = self.refs.node(reference);
            return node.map_or_else(
                || failed(format!("{reference} is not in this page. Take a new snapshot.")),
                |node| Ok(vec![Element(node)]),
            );
        }
        if let Some(selector) = &target.selector {
            return self.select_all(selector).await;
        }
        let (lines, name) = (self.outline().await?, target.name.as_deref().unwrap_or_default().trim());
        let has_role = |line: &&Line| target.role.as_ref().is_none_or(|role| role.eq_ignore_ascii_case(&line.role));
        let mut found: Vec<_> = lines
            .iter()
            .filter(has_role)
            .filter(|line| line.name.to_lowercase().contains(&name.to_lowercase()))
            .collect();
        // A label's text has the name of its field.
        let preferences: [&dyn Fn(&&Line) -> bool; 2] =
            [&|line| !name.is_empty() && line.name == name, &|line| line.role != "text"];
        for is_better in preferences {
            if found.iter().any(is_better) {
                found.retain(is_better);
            }
        }
        Ok(found.iter().filter_map(|line| line.node.map(Element)).collect())
    }

    async fn select_all(&self, selector: &str) -> Result<Vec<Element>> {
        let shown = shown(selector);
        let mut found = Vec::new();
        for nth in 0..self.evaluate(&format!("{shown}.length")).await?.as_u64().unwrap_or(0).min(LISTED as u64) {
            let object = self.ask("Runtime.evaluate", json!({"expression": format!("{shown}[{nth}]")})).await?;
            let node = self.ask("DOM.describeNode", json!({"objectId": object["result"]["objectId"]})).await?;
            found.extend(node["node"]["backendNodeId"].as_u64().map(Element));
        }
        Ok(found)
    }

    pub(super) async fn find(&mut self, target: &Target) -> Result<Element> {
        if target.is_empty() {
            return failed("Name the element: by ref, by role and name, or by selector.");
        }
        let began = Instant::now();
        loop {
            match self.matches(target).await?[..] {
                [only] => return Ok(only),
                [] if began.elapsed() < APPEAR => tokio::time::sleep(POLL).await,
                [] => return failed(format!("The page shows no {target}. Nothing was done.")),
                ref many => {
                    let lines = self.outline().await?;
                    let theirs = lines.iter().filter(|line| many.iter().any(|it| Some(it.0) == line.node)).take(LISTED);
                    let listed: String = theirs.map(|line| format!("\n{}", self.refs.spell(line))).collect();
                    return failed(format!("Several elements fit {target}. Nothing was done.{listed}"));
                }
            }
        }
    }

    /// Calls a function of the element and `argument`. For a piece of text, the element is the one that holds it.
    pub(super) async fn on(&self, Element(node): Element, function: &str, argument: Value) -> Result<Value> {
        let Ok(resolved) = self.ask("DOM.resolveNode", json!({"backendNodeId": node})).await else {
            return failed("That element is no longer in the page. Take a new snapshot.");
        };
        let declaration = format!(
            "function (argument) {{ return ({function})(this.nodeType === 3 ? this.parentElement : this, argument) }}"
        );
        let call = json!({"objectId": text(&resolved["object"]["objectId"]), "functionDeclaration": declaration, "arguments": [{"value": argument}], "returnByValue": true});
        value_of(self.ask("Runtime.callFunctionOn", call).await?)
    }

    /// As `on`, for a function that returns why the element is unfit, or else nothing.
    pub(super) async fn unless_unfit(&self, element: Element, function: &str, argument: Value) -> Result<()> {
        match self.on(element, function, argument).await? {
            Value::String(problem) => failed(format!("{problem} Nothing was done.")),
            _ => Ok(()),
        }
    }
}

/// A script for the list of the elements that fit the selector and are shown.
pub(super) fn shown(selector: &str) -> String {
    format!(
        "[...document.querySelectorAll({})].filter((it) => it.checkVisibility({{visibilityProperty: true}}))",
        json!(selector)
    )
}
