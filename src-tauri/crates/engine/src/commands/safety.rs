//! The protection in force, and the user's switches for it.

use serde_json::{Value, json};
use treadle_api::*;
use treadle_config::{MEMORY_MB, Origin, Settings, TIMEOUT_SECONDS};
use treadle_exec::sandbox::Kind;

use crate::access::rules_are_locked;
use crate::{Engine, Error, Result};

pub async fn protection(engine: &Engine, (): ()) -> Result<Protection> {
    let probe = engine.try_sandboxes().await;
    let kind = match probe.kind {
        Some(Kind::Bubblewrap) if probe.has_landlock => ProtectionKind::BubblewrapAndLandlock,
        Some(Kind::Bubblewrap) => ProtectionKind::Bubblewrap,
        Some(Kind::Landlock) => ProtectionKind::Landlock,
        Some(Kind::Seatbelt) => ProtectionKind::Seatbelt,
        None => ProtectionKind::None,
    };
    let problem = (!probe.problems.is_empty()).then(|| engine.projection(None).text(&probe.problems.join(" ")));
    Ok(Protection { kind, problem })
}

pub async fn set_safety(engine: &Engine, change: SetSafety) -> Result<()> {
    let (parent, key, value, widens): (_, _, Value, _) = match change {
        SetSafety::RequestTimeout { seconds: Some(seconds) } if !TIMEOUT_SECONDS.contains(&seconds.into()) => {
            return Err(Error::invalid("A request can wait from 1 second to 7 days."));
        }
        SetSafety::MemoryLimit { mb: Some(mb) } if !MEMORY_MB.contains(&mb.into()) => {
            return Err(Error::invalid(format!("A memory limit is at least {} MB.", MEMORY_MB.start())));
        }
        SetSafety::Sandbox { on } => ("sandbox", "enabled", json!(on), !on),
        SetSafety::UnsandboxedCommands { on } => ("sandbox", "allowUnsandboxedCommands", json!(on), on),
        SetSafety::RequestTimeout { seconds } => ("permissions", "requestTimeoutSeconds", json!(seconds), false),
        SetSafety::MemoryLimit { mb } => ("sandbox", "memoryLimitMb", json!(mb), false),
    };
    match engine.layers(None)?.overrider(key) {
        Some(Origin::Managed) => Err(Error::new(ErrorCode::Forbidden, "The administrator has set that.")),
        Some(_) => Err(Error::new(ErrorCode::Forbidden, "The command line has set that.")),
        None if widens && engine.standing(None, None)?.resolved.locks.contains(&Lock::Rules) => Err(rules_are_locked()),
        None => Ok(Settings::save(&engine.folders.settings_file, &[parent], key, value)?),
    }
}
