//! What each view of note passes: an axe scan in both themes, and a look at the narrowest window.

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

/// The controls that something cuts off at a side, with no way to scroll to them. Text with an ellipsis is meant to be.
const CUT_OFF: &str = "
    const isCut = (control) => {
        const own = control.getBoundingClientRect();
        if (own.width < 2 || getComputedStyle(control).visibility === 'hidden') return false;
        for (let box = control; box; box = box.parentElement) {
            const style = getComputedStyle(box), { left, right } = box.getBoundingClientRect();
            if (box !== control && (/auto|scroll/.test(style.overflowX) || style.textOverflow === 'ellipsis')) return false;
            if (style.overflowX !== 'visible' && (own.left < left - 1 || own.right > right + 1)) return true;
            if (style.position === 'fixed') break;
        }
        return own.left < -1 || own.right > innerWidth + 1;
    };
    return [...document.querySelectorAll('button, input, textarea')].filter(isCut).map((it) => it.outerHTML.slice(0, 160));";

/// WebKit never drops the styles that it has cached below such an element. Popups get theirs from a library.
const INLINE_PROPERTIES: &str = "
    const own = [...document.querySelectorAll('#root [style]')];
    return own.flatMap(({ style }) => [...style]).filter((name) => name.startsWith('--'));";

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
        assert_eq!(self.script(INLINE_PROPERTIES), json!([]), "these would leak memory in {name}");
        self.display.set_width(900);
        self.holds_at(900, &format!("{name}-900"));
        self.display.set_width(1440);
        self.is_as_wide_as(1440);
        if std::env::var("TREADLE_ZOOMED").is_ok_and(|names| names.split(',').any(|start| name.starts_with(start))) {
            self.inspect_zoomed(name);
        }
    }

    /// The sidebar and the pane leave the page at this zoom, so what is open in them is closed afterwards.
    #[track_caller]
    pub fn inspect_zoomed(&self, name: &str) {
        let press = |key: &str| {
            self.script(&format!("dispatchEvent(new KeyboardEvent('keydown', {{key: '{key}', ctrlKey: true}}))"))
        };
        (0..5).for_each(|_| drop(press("+")));
        self.holds_at(720, &format!("{name}-zoomed"));
        let show_pane = "const show = document.querySelector('[aria-label=\"Show work pane\"]');
            return !document.querySelector('[role=dialog], [role=menu]') && !!show && (show.click(), true)";
        if self.script(show_pane) == true {
            self.holds_at(720, &format!("{name}-zoomed-pane"));
        }
        press("0");
        self.is_as_wide_as(1440);
    }

    #[track_caller]
    fn holds_at(&self, width: u32, name: &str) {
        self.is_as_wide_as(width);
        self.screenshot(name);
        let mut cut = json!([]);
        // A popup follows its anchor a few frames later.
        let is_whole = (0..10).any(|_| {
            cut = self.script(&format!("await new Promise(requestAnimationFrame); {CUT_OFF}"));
            cut == json!([])
        });
        assert!(is_whole, "these are cut off in {name}: {cut:#}");
    }

    #[track_caller]
    fn is_as_wide_as(&self, width: u32) {
        self.waiting("the width", || {
            self.script("await new Promise(requestAnimationFrame); return innerWidth") == width
        });
    }
}
