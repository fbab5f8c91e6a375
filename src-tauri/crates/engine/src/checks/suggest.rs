//! The checks and launch commands that a project's manifests point to. None runs until the user has chosen it.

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

const LAUNCH_SCRIPTS: [&str; 4] = ["dev", "start", "serve", "preview"];
/// A manifest, what it must hold, and the command that starts the application.
const LAUNCHES: [(&str, &str, &str); 9] = [
    ("deno.json", "\"dev\"", "deno task dev"),
    ("manage.py", "django", "python manage.py runserver"),
    ("bin/rails", "rails", "bin/rails server"),
    ("mix.exs", ":phoenix", "mix phx.server"),
    ("artisan", "php", "php artisan serve"),
    ("Makefile", "\ndev:", "make dev"),
    ("Makefile", "\nserve:", "make serve"),
    ("src/main.rs", "main", "cargo run"),
    ("main.go", "package main", "go run ."),
];

struct Manifests<'a>(&'a Workspace);

impl Manifests<'_> {
    /// It starts with a line break, so that a line's start can be looked for.
    fn read(&self, name: &str) -> Option<String> {
        Some(format!("\n{}", Text::decode(&self.0.resolve(name).ok()?.read().ok()?).ok()?.as_str()))
    }

    fn holds(&self, name: &str, sign: &str) -> bool {
        self.read(name).is_some_and(|text| text.contains(sign))
    }

    fn has(&self, name: &str) -> bool {
        self.0.root().join(name).exists()
    }

    /// The content of package.json, and what runs its scripts.
    fn package(&self) -> (serde_json::Value, &'static str) {
        let package = self.read("package.json").and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        (package, MANAGERS.into_iter().find(|(lock, _)| self.has(lock)).map_or("npm", |(_, manager)| manager))
    }

    /// What goes before a Python program's name.
    fn python(&self) -> Option<&'static str> {
        let known = [("uv.lock", "uv run "), ("poetry.lock", "poetry run "), (".venv", ".venv/bin/")];
        known.into_iter().find(|(sign, _)| self.has(sign)).map(|(_, start)| start)
    }
}

/// Each is a command that may start the application, and its manifest. The likeliest is first.
pub fn recipes(workspace: &Workspace) -> Vec<(String, &'static str)> {
    let manifests = Manifests(workspace);
    let (package, manager) = manifests.package();
    let scripts = LAUNCH_SCRIPTS.into_iter().filter(|name| package["scripts"][name].is_string());
    let known = LAUNCHES.into_iter().filter(|(file, sign, _)| manifests.holds(file, sign)).map(|(file, _, command)| {
        match command.strip_prefix("python ") {
            Some(rest) => {
                (manifests.python().map_or(format!("python3 {rest}"), |start| format!("{start}{command}")), file)
            }
            None => (command.into(), file),
        }
    });
    let mut found: Vec<_> =
        scripts.map(|name| (format!("{manager} run {name}"), "package.json")).chain(known).collect();
    if found.is_empty() && manifests.has("index.html") {
        found.push(("python3 -m http.server 8000 --bind 127.0.0.1".into(), "index.html"));
    }
    found
}

/// Each is a name, a command and its manifest. No two have one name.
pub fn suggestions(workspace: &Workspace) -> Vec<(String, String, &'static str)> {
    let manifests = Manifests(workspace);
    let (package, manager) = manifests.package();
    // A new package's test script only says that there are none.
    let is_real =
        |name: &&str| package["scripts"][name].as_str().is_some_and(|script| !script.contains("no test specified"));
    let scripts =
        SCRIPTS.into_iter().filter(is_real).map(|name| (name, format!("{manager} run {name}"), "package.json"));
    let (python, known) =
        (manifests.python(), KNOWN.into_iter().filter(|(file, sign, ..)| manifests.holds(file, sign)));
    let known = known.map(|(file, _, name, command)| {
        (name, format!("{}{command}", python.filter(|_| file.starts_with("py")).unwrap_or_default()), file)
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
