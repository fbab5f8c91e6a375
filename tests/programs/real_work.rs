//! Real package managers in the sandbox, against registries that the test serves.

use std::path::Path;

use serde_json::json;

use crate::support::*;
use crate::web::Web;

/// A desk in which the user has a cache at `cache`, and the agent will run `command`.
fn desk(command: &str, cache: &str) -> (Desk, Web) {
    let mut desk = Desk::new([bash(command)]);
    let web = Web::around(&mut desk);
    desk.repo.write(format!("../{cache}/mine"), "");
    desk.write_settings(json!({"sandbox": {"network": {"allowedDomains": ["registry.test"]}}}));
    (desk, web)
}

#[track_caller]
fn assert_works_and_leaves_alone(desk: &Desk, cache: &str) {
    let result = desk.results_of(&AUTO).remove(0);
    assert!(result.contains("it works") && result.ends_with("[Exit code 0]"), "{result}");
    assert_eq!(desk.repo.home().join(cache).read_dir().unwrap().count(), 1);
}

fn shell(desk: &Desk, script: &str) -> Vec<u8> {
    let output = desk.command("sh").args(["-c", script]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

#[test]
fn cargo_builds_with_a_downloaded_crate_and_runs_a_test_that_starts_a_server() {
    let (mut desk, web) = desk("cargo build -q && cargo test -q -- --nocapture", ".cargo");
    let toolchain = Path::new(env!("CARGO")).parent().unwrap().display();
    desk.set("PATH", format!("{toolchain}:{}", std::env::var("PATH").unwrap()));
    let package = |name| format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'\n");
    desk.repo
        .write("../tiny-1.0.0/Cargo.toml", package("tiny"))
        .write("../tiny-1.0.0/src/lib.rs", "pub const WORDS: &str = \"it works\";");
    let sum =
        String::from_utf8(shell(&desk, "tar -czf ../tiny.crate -C .. tiny-1.0.0 && sha256sum ../tiny.crate")).unwrap();
    web.put("registry.test/config.json", json!({"dl": "http://registry.test/{crate}.crate"}).to_string());
    web.put(
        "registry.test/ti/ny/tiny",
        json!({"name": "tiny", "vers": "1.0.0", "deps": [], "features": {}, "cksum": sum[..64]}).to_string(),
    );
    web.put("registry.test/tiny.crate", std::fs::read(desk.repo.path("../tiny.crate")).unwrap());
    desk.repo.write(".cargo/config.toml", "[registries.mine]\nindex = 'sparse+http://registry.test/'");
    desk.repo.write(
        "Cargo.toml",
        package("app") + "[lib]\ndoctest = false\n[dependencies]\ntiny = { version = '1', registry = 'mine' }",
    );
    let test = "let own = std::net::TcpListener::bind(\"127.0.0.1:0\").unwrap(); std::net::TcpStream::connect(own.local_addr().unwrap()).unwrap();";
    desk.repo.write("src/lib.rs", format!("#[test] fn serves() {{ {test} println!(\"{{}}\", tiny::WORDS); }}"));
    assert_works_and_leaves_alone(&desk, ".cargo");
}

#[test]
fn npm_installs_a_package() {
    let (desk, web) = desk("npm install --no-audit --no-update-notifier tiny && node -p 'require(\"tiny\")'", ".npm");
    let manifest = json!({"name": "tiny", "version": "1.0.0", "dist": {"tarball": "http://registry.test/tiny.tgz"}});
    desk.repo
        .write("../package/package.json", manifest.to_string())
        .write("../package/index.js", "module.exports = 'it works'");
    web.put("registry.test/tiny.tgz", shell(&desk, "tar -cz -C .. package"));
    web.put(
        "registry.test/tiny",
        json!({"name": "tiny", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": manifest}}).to_string(),
    );
    desk.repo.write("package.json", "{}").write(".npmrc", "registry=http://registry.test/");
    assert_works_and_leaves_alone(&desk, ".npm");
}

#[test]
fn pip_installs_into_a_new_virtual_environment() {
    let pip = ".venv/bin/pip --isolated install -q --disable-pip-version-check --trusted-host registry.test --no-index -f http://registry.test/links";
    let (desk, web) =
        desk(&format!("python3 -m venv .venv && {pip} tiny && .venv/bin/python -c 'import tiny'"), ".cache");
    desk.repo.write("../wheel/tiny.py", "print('it works')").write("../wheel/tiny-1.dist-info/RECORD", "");
    desk.repo.write("../wheel/tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n");
    desk.repo.write("../wheel/tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n");
    web.put(
        "registry.test/tiny-1-py3-none-any.whl",
        shell(&desk, "cd ../wheel && python3 -m zipfile -c ../tiny.zip * && cat ../tiny.zip"),
    );
    web.put("registry.test/links", "<!DOCTYPE html><a href='tiny-1-py3-none-any.whl'>tiny</a>");
    assert_works_and_leaves_alone(&desk, ".cache");
}
