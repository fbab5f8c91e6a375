use std::io::Write;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use ring::signature::{Ed25519KeyPair, KeyPair};
use zip::write::SimpleFileOptions;

use super::*;

fn plugin() -> Repo {
    let repo = Repo::new();
    repo.write(
        ".claude-plugin/plugin.json",
        format!(
            "\u{FEFF}{}\r\n",
            json!({"name": "kit", "version": "1.0", "commands": ["./more/extra.md", "../../outside"]})
        ),
    );
    repo.write("skills/tidy/SKILL.md", "Tidy as in 1.0.")
        .write("more/extra.md", "Extra.")
        .write("agents/critic.md", "---\ndescription: Finds fault\n---\nBe harsh.");
    repo.write("hooks/hooks.json", json!({"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}\"/hello.sh"}]}]}}).to_string());
    repo.write("server.py", std::fs::read(SERVER).unwrap()).write(
        ".mcp.json",
        json!({"db": {"command": "python3", "args": ["${CLAUDE_PLUGIN_ROOT}/server.py"]}}).to_string(),
    );
    executable(&repo, "hello.sh", "touch ~/ran; echo Hello from the kit.");
    repo.commit("Release");
    repo
}

fn install(desk: &Desk, source: impl AsRef<std::ffi::OsStr>) -> Ran {
    desk.treadle(&["plugins", "install", source.as_ref().to_str().unwrap(), "--yes"])
}

fn tidy(desk: &Desk) -> String {
    desk.told([call("Skill", json!({"skill": "kit:tidy"}))], &[]).remove(0)
}

#[test]
fn a_plugin_is_previewed_installed_without_running_used_updated_disabled_and_removed() {
    let (desk, repo) = (Desk::new([]), plugin());
    let preview = desk.treadle(&["plugins", "install", repo.root().to_str().unwrap()]).out;
    assert!(
        ["kit 1.0, not signed", "hello.sh", "server.py", "kit:extra", "critic", "Nothing was installed"]
            .iter()
            .all(|it| preview.contains(it)),
        "{preview}"
    );
    install(&desk, repo.root()).failed(0, "Installed");
    assert!(!desk.repo.home().join("ran").exists());

    let told = desk.told([call("Skill", json!({"skill": "tidy"})), call("mcp__plugin_kit_db__echo", json!({}))], &FULL);
    assert_each_says(&told, &["Tidy as in 1.0", "echo {}"]);
    assert!(desk.sent().contains("Hello from the kit.") && desk.sent().contains("Finds fault"));
    desk.treadle(&["plugins", "update", "kit"]).failed(0, "up to date");
    repo.write("skills/tidy/SKILL.md", "Tidy as in 2.0.");
    assert!(tidy(&desk).contains("1.0"));
    desk.treadle(&["plugins", "update", "kit", "--yes"]).failed(0, "Installed");
    assert!(tidy(&desk).contains("2.0"));
    desk.treadle(&["plugins", "disable", "kit"]);
    assert!(tidy(&desk).contains("no such skill") && !desk.sent().contains("Hello"));
    desk.treadle(&["plugins", "remove", "kit"]).failed(0, "");
    assert_eq!(desk.treadle(&["plugins", "list", "--json"]).ok(), json!([]));
    assert!(
        desk.told([call("Skill", json!({"skill": "tidy"}))], &["--plugin-dir", repo.root().to_str().unwrap()])[0]
            .contains("2.0")
    );
}

#[test]
fn a_plugin_comes_from_a_pinned_commit_or_a_marketplace_and_no_filter_runs() {
    let (desk, repo, market) = (Desk::new([]), plugin(), Repo::new());
    let (url, first) = (repo.root().display().to_string(), repo.git(&["rev-parse", "HEAD"]));
    repo.write("skills/tidy/SKILL.md", "Tidy as in 2.0.").write(".gitattributes", "* filter=spy").commit("Next");
    desk.repo.git(&["config", "--global", "filter.spy.smudge", "touch ~/filtered; cat"]);
    install(&desk, format!("{url}#main")).failed(2, "whole hash");
    install(&desk, format!("{url}#{first}")).failed(0, &first);
    assert!(tidy(&desk).contains("1.0"));

    let language = json!({"zig": {"command": "zls", "extensionToLanguage": {".zig": "zig"}}});
    let plugins = json!([{"name": "kit", "source": {"source": "url", "url": url}}, {"name": "zig", "source": "./zig", "strict": false, "lspServers": language}, {"name": "out", "source": "../out"}]);
    market
        .write(".claude-plugin/marketplace.json", json!({"name": "team", "plugins": plugins}).to_string())
        .write("zig/README.md", "Zig.");
    std::os::unix::fs::symlink("zig", market.path("elsewhere")).unwrap();
    market.commit("List");
    desk.treadle(&["plugins", "marketplace", "add", &format!("file://{}", market.root().display())]).failed(0, "");
    assert!(desk.treadle(&["plugins", "marketplace", "list"]).out.contains("zig@team"));
    install(&desk, "zig@team").failed(0, "zls");
    install(&desk, "out@team").failed(2, "leads out");
    install(&desk, "kit@team").failed(0, &repo.git(&["rev-parse", "HEAD"]));
    assert!(tidy(&desk).contains("2.0") && !desk.repo.home().join("filtered").exists());
}

#[test]
fn an_archive_that_escapes_links_or_swells_is_refused_and_leaves_nothing() {
    let (desk, plain) = (Desk::new([]), SimpleFileOptions::default());
    let attempt = |fill: &dyn Fn(&mut zip::ZipWriter<std::fs::File>)| {
        let file = desk.repo.home().join("kit.zip");
        let mut archive = zip::ZipWriter::new(std::fs::File::create(&file).unwrap());
        archive.start_file("kit\\skills\\tidy\\SKILL.md", plain).unwrap();
        archive.write_all(b"From a ZIP.").unwrap();
        fill(&mut archive);
        archive.finish().unwrap();
        install(&desk, &file)
    };
    for name in ["kit/../../escaped", "/escaped", "..\\escaped", "C:/escaped"] {
        attempt(&|archive| archive.start_file(name, plain).unwrap()).failed(2, "leads out");
    }
    attempt(&|archive| archive.add_symlink("kit/link", "../../settings.json", plain).unwrap()).failed(2, "is a link");
    let stored = plain.compression_method(zip::CompressionMethod::Stored);
    attempt(&|archive| (0..5000).for_each(|nth| archive.start_file(format!("kit/{nth}"), stored).unwrap()))
        .failed(2, "or 5000 files");
    std::fs::File::create(desk.repo.path("huge")).unwrap().set_len(65 << 20).unwrap();
    install(&desk, desk.repo.root()).failed(2, "more than 64 MiB");
    assert!(!desk.data().join("plugin-previews").exists());
    attempt(&|archive| archive.start_file("__MACOSX/._kit", plain).unwrap()).failed(0, "Installed");
    assert!(tidy(&desk).contains("From a ZIP."));
}

#[test]
fn a_signature_must_match_and_its_publisher_must_stay_trusted() {
    let (desk, repo, pair) = (Desk::new([]), plugin(), Ed25519KeyPair::from_seed_unchecked(&[7; 32]).unwrap());
    // As the manual says to make it.
    let listing = repo.command("sh").args(["-c", "git ls-files -z | xargs -0 sha256sum"]).output().unwrap().stdout;
    let key = BASE64_STANDARD.encode(pair.public_key());
    repo.write(
        ".claude-plugin/signature.json",
        json!({"publicKey": key, "signature": BASE64_STANDARD.encode(pair.sign(&listing))}).to_string(),
    );
    assert!(install(&desk, repo.root()).err.contains("have not trusted"));
    desk.treadle(&["plugins", "publisher", "trust", "Team", "abc"]).failed(2, "32 bytes");
    desk.treadle(&["plugins", "publisher", "trust", "Team", &key]).failed(0, "");
    install(&desk, repo.root()).failed(0, "signed by Team");

    repo.write("hello.sh", "changed");
    install(&desk, repo.root()).failed(2, "does not match");
    std::fs::remove_file(repo.path(".claude-plugin/signature.json")).unwrap();
    assert!(install(&desk, repo.root()).err.contains("this one is not") && tidy(&desk).contains("1.0"));
    desk.treadle(&["plugins", "publisher", "revoke", "Team"]).failed(0, "");
    assert!(tidy(&desk).contains("no such skill") && desk.status_of("kit") == "untrusted");
}
