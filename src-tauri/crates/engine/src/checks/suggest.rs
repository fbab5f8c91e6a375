//! The checks that a project's manifests point to. None runs until the user has saved it.

use treadle_workspace::{Text, Workspace};

const SCRIPTS: [&str; 4] = ["test", "lint", "typecheck", "check"];
const MANAGERS: [(&str, &str); 4] =
    [("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn"), ("bun.lock", "bun"), ("bun.lockb", "bun")];
/// A manifest, what it must hold, and the check's name and command.
const KNOWN: [(&str, &str, &str, &str); 14] = [
    ("Cargo.toml", "[", "test", "cargo test"),
    ("Cargo.toml", "[", "lint", "cargo clippy --all-targets"),
    ("go.mod", "module", "test", "go test ./..."),
    ("go.mod", "module", "lint", "go vet ./..."),
    ("pyproject.toml", "pytest", "test", "pytest"),
    ("pyproject.toml", "[tool.ruff", "lint", "ruff check"),
    ("pyproject.toml", "[tool.mypy", "typecheck", "mypy ."),
    ("pytest.ini", "pytest", "test", "pytest"),
    ("pom.xml", "<project", "test", "mvn --batch-mode test"),
    ("gradlew", "gradle", "test", "./gradlew test"),
    ("Gemfile", "rspec", "test", "bundle exec rspec"),
    ("mix.exs", "defmodule", "test", "mix test"),
    ("Makefile", "\ntest:", "test", "make test"),
    ("Makefile", "\nlint:", "lint", "make lint"),
];

/// Each is a name, a command and its manifest. No two have one name.
pub fn suggestions(workspace: &Workspace) -> Vec<(String, String, &'static str)> {
    let read =
        |name: &str| Some(format!("\n{}", Text::decode(&workspace.resolve(name).ok()?.read().ok()?).ok()?.as_str()));
    let has = |name: &str| workspace.root().join(name).exists();
    let package: serde_json::Value =
        read("package.json").and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
    let manager = MANAGERS.into_iter().find(|(lock, _)| has(lock)).map_or("npm", |(_, manager)| manager);
    // A new package's test script only says that there are none.
    let is_real =
        |name: &&str| package["scripts"][name].as_str().is_some_and(|script| !script.contains("no test specified"));
    let scripts =
        SCRIPTS.into_iter().filter(is_real).map(|name| (name, format!("{manager} run {name}"), "package.json"));
    let python = [("uv.lock", "uv run "), ("poetry.lock", "poetry run "), (".venv", ".venv/bin/")]
        .into_iter()
        .find(|(sign, _)| has(sign));
    let known = KNOWN.into_iter().filter(|(file, sign, ..)| read(file).is_some_and(|text| text.contains(sign)));
    let known = known.map(|(file, _, name, command)| {
        (name, format!("{}{command}", python.filter(|_| file.starts_with("py")).map_or("", |(_, start)| start)), file)
    });
    let mut found: Vec<(String, String, _)> = Vec::new();
    for (name, command, file) in scripts.chain(known) {
        let count = found.iter().filter(|(other, ..)| other.starts_with(name)).count();
        if found.iter().all(|(_, other, _)| *other != command) {
            found.push((if count == 0 { name.into() } else { format!("{name}-{}", count + 1) }, command, file));
        }
    }
    found
}
