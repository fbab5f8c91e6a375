//! The window in another language.

use std::panic::{AssertUnwindSafe, catch_unwind};

use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

const DRAFT: &str = "Count the herons";

/// The driver fails a script that the reload cuts short.
fn reloads_to(window: &Window, text: &str) {
    window.waiting(text, || catch_unwind(AssertUnwindSafe(|| window.text().contains(text))).unwrap_or(false));
}

#[test]
fn switching_to_chinese_keeps_the_draft_and_holds_through_a_restart() {
    let mut desk = Desk::new([say("一共有三只苍鹭。")]);
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.shows("What should we do in my project?");
    window.type_into("Message", DRAFT);

    window.press("Settings");
    window.press("简体中文");
    reloads_to(&window, "要在 my project 中做点什么？");
    window.waiting("the draft", || window.field("消息") == DRAFT);
    assert_eq!(window.script("return document.documentElement.lang"), "zh-CN");

    window.press("发送");
    window.shows("一共有三只苍鹭。");
    window.shows("已完成，用时");
    window.inspect("chinese");

    window.quit();
    let window = Window::open(&desk, None);
    window.shows("新建会话");
    window.press("设置");
    window.press("跟随系统");
    reloads_to(&window, "New thread");
}
