//! The variables that the app sets for WebKit.

use treadle_testkit::until;

use crate::driver::*;
use crate::support::*;

fn of_webkit<'a>(variables: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    variables
        .filter(|variable| ["JSC_", "MALLOC_", "TREADLE_ADDED"].iter().any(|own| variable.starts_with(own)))
        .collect()
}

#[test]
fn the_page_gets_the_apps_variables_a_terminal_does_not_and_the_users_own_stand() {
    let mut desk = Desk::new([]);
    let own = "JSC_largeHeapSize=8388608";
    desk.set("JSC_largeHeapSize", "8388608");
    let saved = desk.repo.home().join("variables");
    desk.repo.write(desk.repo.home().join(".bashrc"), "env > ~/new; mv ~/new ~/variables\n");
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.press("Show terminals and jobs");
    until("the shell", || saved.exists());
    assert_eq!(of_webkit(desk.repo.read(saved).lines()), [own]);

    let read =
        |process: u32, file: &str| std::fs::read_to_string(format!("/proc/{process}/{file}")).unwrap_or_default();
    let page = children(window.process()).into_iter().find(|child| read(*child, "comm").starts_with("WebKitWeb"));
    let variables = read(page.unwrap(), "environ");
    let variables = of_webkit(variables.split('\0'));
    assert!(variables.contains(&own) && variables.contains(&"JSC_useCodeCache=0"), "{variables:?}");
}
