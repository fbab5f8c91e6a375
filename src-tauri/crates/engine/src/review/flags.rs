//! What a file's name says of it.

use std::path::Path;

const TEST_FOLDERS: [&str; 6] = ["test", "tests", "__tests__", "spec", "e2e", "__snapshots__"];
const LOCK_FILES: [&str; 7] = [
    "package-lock.json",
    "npm-shrinkwrap.json",
    "pnpm-lock.yaml",
    "go.sum",
    "bun.lockb",
    "packages.lock.json",
    "Package.resolved",
];

pub fn is_test(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    path.parent()
        .into_iter()
        .flatten()
        .any(|folder| TEST_FOLDERS.iter().any(|known| folder.eq_ignore_ascii_case(known)))
        || stem.split(['.', '_', '-']).any(|word| ["test", "tests", "conftest"].contains(&word))
        || [".spec", "_spec", "Test", "Tests"].iter().any(|ending| stem.ends_with(ending))
}

pub fn is_lock_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "lock" || ending == "lockfile")
        || LOCK_FILES.iter().any(|name| path.ends_with(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_is_known_by_its_folder_or_a_whole_word_of_its_name() {
        let tests =
            ["tests/a.rs", "src/cart.test.ts", "test_cart.py", "cart_test.go", "src/CartTest.java", "a.spec.js"];
        assert!(tests.iter().all(|name| is_test(Path::new(name))));
        assert!(
            !["src/latest.rs", "contest/a.py", "docs/spec.md", "testing.md"]
                .iter()
                .any(|name| is_test(Path::new(name)))
        );
    }
}
