//! Any text, read as a bash script.

use treadle_exec::shell::{broad, strict};

/// What the strict reading could allow, the broad one could deny, and quoted text is never a command.
/// Says whether the strict reading took it.
pub fn check(data: &[u8]) -> bool {
    let script = String::from_utf8_lossy(data);
    let (certain, suspects) = (strict(&script), broad(&script));
    for program in certain.iter().flatten().map(|words| words[0].as_deref().unwrap()) {
        let name = program.rsplit('/').next();
        assert!(suspects.iter().any(|words| words[0].as_deref() == name), "{program:?} is not in {suspects:?}");
    }
    let quoted = format!("echo '{}'", script.replace('\'', r"'\''"));
    assert!(strict(&quoted).is_none_or(|commands| commands == [[Some("echo".into()), Some(script.into())]]));
    certain.is_some()
}
