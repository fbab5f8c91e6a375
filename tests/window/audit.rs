//! The axe scan that each view of note passes, in both themes.

use serde_json::json;

use crate::driver::Window;
use crate::support::peer;

/// A transition would have it measure colours that are on their way.
const SCAN: &str = "
    const root = document.documentElement, chosen = root.dataset.theme, found = new Set();
    for (const [theme, only] of [['dark', {}], ['light', { runOnly: ['color-contrast'] }]]) {
        root.dataset.theme = theme;
        await new Promise(requestAnimationFrame);
        document.getAnimations().filter((it) => it.effect.getTiming().iterations !== Infinity).forEach((it) => it.finish());
        const { violations } = await axe.run(document, { iframes: false, resultTypes: ['violations'], ...only });
        for (const { id, nodes } of violations.filter(({ impact }) => impact === 'serious' || impact === 'critical'))
            for (const { html, failureSummary } of nodes) found.add(`${id}: ${html.slice(0, 160)} ${failureSummary.slice(0, 260)}`);
    }
    root.dataset.theme = chosen;
    return [...found];";

impl Window {
    /// Scans the view, and saves it if screenshots are wanted.
    #[track_caller]
    pub fn inspect(&self, name: &str) {
        self.screenshot(name);
        if self.script("return 'axe' in window") != true {
            self.script(&std::fs::read_to_string(peer("axe-core/axe.min.js")).unwrap());
        }
        let found = self.script(SCAN);
        assert_eq!(found, json!([]), "axe has found this in {name}");
    }
}
