//! Opening, listing, choosing and closing tabs.

use serde_json::json;

use super::record::Tab;
use super::{Browser, Result, failed, text};
use crate::lock;

const MAX_TABS: usize = 10;

impl Browser {
    pub(super) fn tabs(&self) -> Vec<Tab> {
        lock(&self.record).tabs.clone()
    }

    pub(super) async fn new_tab(&mut self) -> Result<()> {
        if self.tabs().len() >= MAX_TABS {
            return failed(format!("{MAX_TABS} tabs are open already. Close one."));
        }
        let created = self.pipe.call(None, "Target.createTarget", json!({"url": "about:blank"})).await?;
        self.switch_to(text(&created["targetId"])).await
    }

    pub(super) async fn switch_to(&mut self, id: &str) -> Result<()> {
        self.tab = id.into();
        self.refs.forget();
        if !self.sessions.contains_key(id) {
            let attached =
                self.pipe.call(None, "Target.attachToTarget", json!({"targetId": id, "flatten": true})).await?;
            self.sessions.insert(id.into(), text(&attached["sessionId"]).into());
            for domain in ["Page", "Runtime", "Network", "Log", "Inspector"] {
                self.ask(&format!("{domain}.enable"), json!({})).await?;
            }
            let size = json!({"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": false});
            self.ask("Emulation.setDeviceMetricsOverride", size).await?;
        }
        self.ask("Page.bringToFront", json!({})).await.map(drop)
    }

    /// A page can close its own tab.
    pub(super) async fn keep_a_tab(&mut self) -> Result<()> {
        match self.tabs() {
            tabs if tabs.iter().any(|tab| tab.id == self.tab) => Ok(()),
            tabs => match tabs.last() {
                Some(last) => self.switch_to(&last.id).await,
                None => self.new_tab().await,
            },
        }
    }

    /// Counted from 1.
    pub(super) fn tab_numbered(&self, number: usize) -> Result<String> {
        match self.tabs().get(number.wrapping_sub(1)) {
            Some(tab) => Ok(tab.id.clone()),
            None => failed(format!("There is no tab {number}.\n{}", self.list_tabs())),
        }
    }

    pub(super) async fn close_tab(&mut self, id: &str) -> Result<()> {
        self.pipe.call(None, "Target.closeTarget", json!({"targetId": id})).await?;
        self.sessions.remove(id);
        lock(&self.record).tabs.retain(|tab| tab.id != id);
        self.keep_a_tab().await
    }

    pub(super) fn list_tabs(&self) -> String {
        let line = |(tab, number): (&Tab, usize)| {
            format!("{number}. {} {}{}", json!(tab.title), tab.url, if tab.id == self.tab { " (current)" } else { "" })
        };
        self.tabs().iter().zip(1..).map(line).collect::<Vec<_>>().join("\n")
    }
}
