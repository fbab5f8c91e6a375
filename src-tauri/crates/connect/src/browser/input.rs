//! Clicks and keys, as a person's would arrive.

use serde_json::{Value, json};

use super::target::Element;
use super::{Browser, Result, failed};

const CAN_BE_CLICKED: &str = r#"(element) => {
    if (!element.isConnected) return "That element is no longer in the page.";
    if (element.closest(":disabled:not(fieldset), [aria-disabled=true]")) return "That element is disabled.";
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const box = [...element.getClientRects()].find((box) => box.width && box.height);
    if (!box) return "That element is not visible.";
    const top = element.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (element.contains(top) || top?.closest("label")?.control === element) return null;
    return `That element is covered by ${top?.cloneNode().outerHTML.slice(0, 200) ?? "the page's edge"}.`;
}"#;
const TAKE_FOCUS: &str = r#"(element) => {
    const field = element.control ?? element;
    if (!field.matches(":read-write")) return "That element takes no text.";
    field.focus();
    if (field.getRootNode().activeElement !== field) return "That element does not take the focus.";
    if (field.select) field.select();
    else field.ownerDocument.getSelection().selectAllChildren(field);
}"#;
/// A date or a time has no text to type into.
const SET_IF_NOT_TEXT: &str = r#"(element, text) => {
    if (!["date", "time", "datetime-local", "month", "week"].includes(element.type)) return false;
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(element), "value").set.call(element, text);
    for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
    return true;
}"#;
const CHOOSE: &str = r#"(element, wanted) => {
    if (!element.options) return "That element is no <select>. Click it, and then click the option.";
    const options = [...element.options];
    const option = options.find((it) => it.label.trim() === wanted) ?? options.find((it) => it.value === wanted);
    if (!option) return `It has only these options: ${JSON.stringify(options.slice(0, 50).map((it) => it.label))}.`;
    if (option.matches(":disabled") || element.matches(":disabled")) return "That option is disabled.";
    option.selected = true;
    for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
}"#;
/// Each has its Windows key code, and the text that it types.
const KEYS: [(&str, u8, &str); 14] = [
    ("Enter", 13, "\r"),
    ("Tab", 9, ""),
    ("Escape", 27, ""),
    ("Backspace", 8, ""),
    ("Delete", 46, ""),
    ("Space", 32, " "),
    ("ArrowLeft", 37, ""),
    ("ArrowUp", 38, ""),
    ("ArrowRight", 39, ""),
    ("ArrowDown", 40, ""),
    ("PageUp", 33, ""),
    ("PageDown", 34, ""),
    ("End", 35, ""),
    ("Home", 36, ""),
];

impl Browser {
    pub(super) async fn click(&self, element: Element) -> Result<()> {
        self.unless_unfit(element, CAN_BE_CLICKED, Value::Null).await?;
        // These are in the tab's own coordinates, also for an element in a frame.
        let quads = self.ask("DOM.getContentQuads", json!({"backendNodeId": element.0})).await?;
        let corner = |nth: usize| quads["quads"][0][nth].as_f64().unwrap_or(0.0);
        let (x, y) = ((corner(0) + corner(4)) / 2.0, (corner(1) + corner(5)) / 2.0);
        for (kind, button) in [("mouseMoved", "none"), ("mousePressed", "left"), ("mouseReleased", "left")] {
            self.ask(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": button, "clickCount": 1}),
            )
            .await?;
        }
        Ok(())
    }

    pub(super) async fn type_into(&self, element: Element, text: &str) -> Result<()> {
        self.unless_unfit(element, TAKE_FOCUS, Value::Null).await?;
        match text {
            _ if self.on(element, SET_IF_NOT_TEXT, text.into()).await? == true => Ok(()),
            "" => self.press("Delete").await,
            _ => self.ask("Input.insertText", json!({"text": text})).await.map(drop),
        }
    }

    pub(super) async fn select(&self, element: Element, option: &str) -> Result<()> {
        self.unless_unfit(element, CHOOSE, option.into()).await
    }

    pub(super) async fn press(&self, name: &str) -> Result<()> {
        let Some(&(name, code, text)) = KEYS.iter().find(|(own, ..)| own.eq_ignore_ascii_case(name)) else {
            return failed(format!("The key must be one of {}.", KEYS.map(|(name, ..)| name).join(", ")));
        };
        let key = if name == "Space" { " " } else { name };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            self.ask(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": key, "code": name, "windowsVirtualKeyCode": code, "text": text}),
            )
            .await?;
        }
        Ok(())
    }
}
