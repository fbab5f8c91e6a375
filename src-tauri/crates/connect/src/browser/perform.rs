//! Carrying out one action.

use std::time::{Duration, Instant};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use url::Url;

use super::action::Condition;
use super::target::POLL;
use super::{Action, Browser, BrowserError, Result, failed, text, value_of};
use crate::lock;

const DEFAULT_WAIT_MS: u64 = 5000;
const MAX_WAIT_MS: u64 = 120_000;
const TEXT_OF: &str = "(element) => [element.innerText, element.value].join(' ')";

#[derive(Default)]
pub struct Observation {
    pub text: String,
    /// A PNG.
    pub screenshot: Option<Vec<u8>>,
}

impl Browser {
    pub async fn perform(&mut self, action: &Action) -> Result<Observation> {
        self.keep_a_tab().await?;
        let text = match action {
            Action::Open { url, new_tab } => self.open(url, *new_tab).await?,
            Action::Snapshot => self.snapshot().await?,
            Action::Click(target) | Action::Type { target, .. } | Action::Select { target, .. } => {
                let (element, before) = (self.find(target).await?, self.before().await?);
                match action {
                    Action::Type { text, .. } => self.type_into(element, text).await?,
                    Action::Select { option, .. } => self.select(element, option).await?,
                    _ => self.click(element).await?,
                }
                if matches!(action, Action::Type { submit: true, .. }) {
                    self.press("Enter").await?;
                }
                self.since(before).await?
            }
            Action::Press { key } => {
                let before = self.before().await?;
                self.press(key).await?;
                self.since(before).await?
            }
            Action::Expect(condition) => self.expect(condition).await?,
            Action::Tabs { tab: Some(number) } => {
                self.switch_to(&self.tab_numbered(*number)?).await?;
                self.snapshot().await?
            }
            Action::Close { tab: Some(number) } => {
                self.close_tab(&self.tab_numbered(*number)?).await?;
                self.list_tabs()
            }
            Action::Tabs { tab: None } | Action::Close { tab: None } => self.list_tabs(),
            Action::Console => Some(self.console().join("\n"))
                .filter(|all| !all.is_empty())
                .unwrap_or("The console is empty, and no request has failed.".into()),
            Action::Screenshot => {
                return Ok(Observation {
                    text: format!("This is {}", self.url().await?),
                    screenshot: Some(self.screenshot().await?),
                });
            }
        };
        Ok(Observation { text, screenshot: None })
    }

    /// Runs a script in the page as the console would, and gives its value and what it changed.
    pub async fn run_script(&mut self, script: &str) -> Result<String> {
        self.keep_a_tab().await?;
        let before = self.before().await?;
        let call = json!({"expression": script, "replMode": true, "awaitPromise": true, "timeout": 20_000});
        let mut reply = self.ask("Runtime.evaluate", call).await?;
        // In this mode a promise is not awaited, and an object comes back by reference.
        if let Some(object) = reply["result"]["objectId"].as_str().filter(|_| reply.get("exceptionDetails").is_none()) {
            let call = json!({"objectId": object, "functionDeclaration": "function () { return this }", "awaitPromise": true, "returnByValue": true});
            reply = self.ask("Runtime.callFunctionOn", call).await?;
        }
        Ok(format!("Its value: {}\n{}", value_of(reply)?, self.since(before).await?))
    }

    pub async fn screenshot(&self) -> Result<Vec<u8>> {
        let shot = self.ask("Page.captureScreenshot", json!({"format": "png"})).await?;
        BASE64_STANDARD.decode(text(&shot["data"])).or_else(|_| failed("The browser gave no screenshot."))
    }

    /// The hosts to which pages' requests have failed since this was last asked.
    pub fn take_failed_hosts(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.record).failed_hosts)
    }

    async fn open(&mut self, url: &str, is_new_tab: bool) -> Result<String> {
        if !Url::parse(url).is_ok_and(|url| ["http", "https"].contains(&url.scheme())) {
            return failed("The address must start with http:// or https://.");
        }
        if is_new_tab {
            self.new_tab().await?;
        }
        let before = self.before().await?;
        let reply = self.ask("Page.navigate", json!({"url": url})).await?;
        let seen = self.since(before).await?;
        let status = self.evaluate("performance.getEntriesByType('navigation')[0]?.responseStatus").await.ok();
        match (reply["errorText"].as_str(), status.and_then(|status| status.as_u64())) {
            (Some(error), _) => failed(format!("The page did not load: {error}.")),
            (_, Some(status @ 500..)) => failed(format!("The answer was the error {status}.\n{seen}")),
            _ => Ok(seen),
        }
    }

    async fn expect(&mut self, condition: &Condition) -> Result<String> {
        if condition.is_empty() {
            return failed("Say what to wait for: text, an element, a part of the url, or no_errors.");
        }
        let (began, limit) =
            (Instant::now(), Duration::from_millis(condition.timeout.unwrap_or(DEFAULT_WAIT_MS).min(MAX_WAIT_MS)));
        loop {
            let problem = match self.problem_with(condition).await {
                Ok(None) => return Ok(format!("Seen: {condition}.")),
                Ok(Some(problem)) | Err(BrowserError::Failed(problem)) => problem,
                Err(error) => return Err(error),
            };
            if began.elapsed() >= limit {
                return failed(format!(
                    "{problem} That was so for {:.1} s.\n{}",
                    limit.as_secs_f32(),
                    self.snapshot().await?
                ));
            }
            tokio::time::sleep(POLL).await;
        }
    }

    async fn problem_with(
        &mut self,
        Condition { target, text: wanted, url, absent, no_errors, .. }: &Condition,
    ) -> Result<Option<String>> {
        let (actual, errors) = (self.url().await?, lock(&self.record).errors.clone());
        let must_have_left = *absent && wanted.is_none() && target.is_empty();
        if url.as_ref().is_some_and(|part| actual.contains(part) == must_have_left) {
            return Ok(Some(format!("The address is {actual}.")));
        }
        if *no_errors && !errors.is_empty() {
            return Ok(Some(format!("There are errors: {}.", json!(errors))));
        }
        let mut texts = Vec::new();
        if target.is_empty() {
            texts.push(self.evaluate("document.body?.innerText").await?);
        } else if let (None, Some(selector)) = (&target.reference, &target.selector) {
            let all = self.evaluate(&format!("{}.map({TEXT_OF})", super::target::shown(selector))).await?;
            texts.extend(all.as_array().into_iter().flatten().cloned());
        } else {
            for element in self.matches(target).await? {
                texts.push(self.on(element, TEXT_OF, Value::Null).await?);
            }
        }
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(match wanted {
            None if target.is_empty() => None,
            None => (texts.is_empty() != *absent)
                .then(|| format!("The page shows {} {target}.", if *absent { "a" } else { "no" })),
            Some(_) if texts.is_empty() => Some(format!("The page shows no {target}.")),
            Some(wanted) => (texts.iter().any(|own| words(text(own)).contains(&words(wanted))) == *absent)
                .then(|| format!("The text {} is {}.", json!(wanted), if *absent { "there" } else { "not there" })),
        })
    }
}
