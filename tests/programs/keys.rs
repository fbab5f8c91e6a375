//! Where a key may be, and where it never is.

use treadle_testkit::*;

use crate::support::*;

const TOKEN: &str = concat!("ghp_", "0123456789abcdefghijABCDEFGHIJ012345");

fn placeholder_in(text: &str) -> String {
    let start = text.find("[secret:").unwrap();
    text[start..=start + text[start..].find(']').unwrap()].into()
}

#[test]
fn a_key_reaches_no_command_model_output_store_or_log() {
    let mut desk =
        Desk::new([bash("sh dump.sh; grep --color=always key notes"), read("notes"), say(format!("It is {KEY}."))]);
    desk.repo.write("notes", format!("{KEY}\n{TOKEN}\n")).write("dump.sh", "env > env.txt");
    desk.set("COPY", format!("Bearer {KEY}"));
    let ran = desk.run(&format!("Use {KEY} for the marmot."), &["--permission-mode", "full"]);
    let sent = desk.model.requests().pop().unwrap().text();
    assert!(sent.contains("[secret:") && desk.has_stored("marmot"));
    for secret in [&KEY[12..], TOKEN] {
        assert!(
            !format!("{sent}{}{}{}", ran.out, ran.err, desk.repo.read("env.txt")).contains(secret)
                && !desk.has_stored(secret)
        );
    }
}

#[test]
fn a_secret_goes_back_only_into_the_file_it_came_from() {
    let desk = Desk::new([
        read(".env"),
        respond(|request| {
            let mask = placeholder_in(&request.results()[0]);
            together([
                write(".env", &format!("DEBUG=1\nTOKEN={mask}\n")),
                write("leak", &mask),
                bash(&format!("echo {mask} > leak")),
            ])
        }),
    ]);
    desk.repo.write(".env", format!("TOKEN={TOKEN}\n"));
    desk.write_settings(r#"{"permissions": {"allow": ["Read(.env)"]}}"#);
    desk.results();
    assert_eq!(desk.repo.read(".env"), format!("DEBUG=1\nTOKEN={TOKEN}\n"));
    assert!(!desk.repo.path("leak").exists() && !desk.has_stored(TOKEN));
}

#[test]
fn a_made_up_token_that_the_model_writes_lands_as_written() {
    let desk = Desk::new([write("fixture", TOKEN)]);
    desk.results();
    assert_eq!(desk.repo.read("fixture"), TOKEN);
}

#[test]
fn a_key_makes_the_round_trip_through_a_real_secret_service() {
    let mut desk = Desk::with(Repo::new(), ModelServer::start([]).require_key(KEY));
    let _bus = session::bus(desk.unset("ANTHROPIC_API_KEY"));
    let _keychain = session::keychain(&desk);
    desk.run("Go.", &[]).failed(2, "treadle auth login anthropic");
    desk.treadle_with_input(&["auth", "login", "anthropic"], b"not a key at all").failed(2, "does not look like a key");
    desk.treadle_with_input(&["auth", "login", "anthropic"], format!("{KEY}\n").as_bytes()).failed(0, "is saved");
    desk.run(&format!("Is {KEY} mine?"), &[]).ok();
    assert!(session::saved_secrets(&desk).contains(KEY) && !desk.has_stored(KEY));

    let elsewhere = ModelServer::start([]);
    let moved =
        desk.command(TREADLE).env("ANTHROPIC_BASE_URL", elsewhere.url()).args(["-p", "Go.", "--model", MODEL]).output();
    Ran::from(moved.unwrap()).failed(2, "There is no key");
    desk.set("ANTHROPIC_API_KEY", "the-environment-wins").run("Go.", &[]).failed(1, "comes from ANTHROPIC_API_KEY");

    assert_eq!(desk.treadle(&["auth", "logout", "anthropic"]).code, 0);
    assert!(!session::saved_secrets(&desk).contains(KEY));
}

#[test]
fn without_a_keychain_the_variable_is_named_and_nothing_is_written() {
    let desk = Desk::new([]);
    desk.treadle_with_input(&["auth", "login", "openai"], KEY.as_bytes())
        .failed(2, "no keychain, and Treadle never writes a key to a file. Set OPENAI_API_KEY");
    assert!(!desk.has_stored(KEY));
}
