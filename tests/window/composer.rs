//! What can be typed, pasted and queued.

use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

#[test]
fn a_mention_is_completed_an_image_is_pasted_and_a_command_is_run() {
    let mut desk = Desk::new([say("Seen.")]);
    desk.repo.write("src/cart/total.ts", "one\ntwo\nthree\n").write("src/cart/tax.ts", "").commit("Start");
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.type_into("Message", "Look at @ctot");
    window.has("[role=option]");
    window.inspect("mention");
    window.type_into("Message", ENTER);
    window.type_into("Message", "#L2-3 and this");
    let _clipboard = copy_as(&desk, "image/png", include_bytes!("../../icons/128x128.png"));
    press_keys(&desk, "ctrl+v");
    window.has("[aria-label='Remove image 1']");
    window.press("Attach an image");
    fill_dialog(&desk, "Attach an image", concat!(env!("CARGO_MANIFEST_DIR"), "/icons/32x32.png"));
    window.has("[aria-label='Remove image 2']");
    window.inspect("attachments");
    window.press("Send");
    window.shows("Seen.");
    let request = &desk.model.requests()[0];
    assert!(request.user_texts().concat().contains("<file>\n2\ttwo\n3\tthree"), "{:?}", request.user_texts());
    assert_eq!(request.text().matches("image/png").count(), 2);

    window.type_into("Message", &format!("!echo $((6 * 7))th{ENTER}"));
    window.shows("42th");
    window.inspect("own-command");
    assert_eq!(desk.model.requests().len(), 1);
}

#[test]
fn during_a_run_a_message_steers_or_is_queued_and_a_side_question_is_answered() {
    let hold = Hold::new();
    let steps = [say("Working on it. ").hang(&hold), say("It is in `total.ts`."), say("Steered."), say("Afterwards.")];
    let mut desk = Desk::new(steps);
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.send("Go.");
    window.shows("Working on it.");
    window.type_into("Message", &format!("Then write docs{ALT}{ENTER}"));
    window.press("Edit");
    window.replace("Queued message", "Then write tests");
    window.press("Save");
    window.send("Use cents");
    window.shows("Next step");
    window.send("/btw where is the sum?");
    window.shows("It is in total.ts.");
    window.inspect("queue");
    hold.release();
    window.shows("Afterwards.");
    let sent = desk.model.requests().pop().unwrap().user_texts();
    assert_eq!(sent, ["Go.", "Use cents", "Then write tests"]);
}
