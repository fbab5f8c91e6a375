//! A headless run beside other agents, timed by a harness that is kept outside the repository.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Figure;
use crate::support::TREADLE;

const TARGETS: [(&str, &str, f64); 4] = [
    ("start_ms", "ms from the start to the first request", 0.2),
    ("step_ms", "ms for a shell step", 0.5),
    ("memory_mb", "MB of memory", 0.2),
    ("first_request_kb", "KB in the first request", 0.5),
];
/// The other agents call home unless loopback is all that they have.
const OFFLINE: &str = r#"ip link set lo up && exec "$TREADLE_RACE" --json --peers "$TREADLE_PEERS""#;

pub fn race() -> Vec<Figure> {
    if ["TREADLE_RACE", "TREADLE_PEERS"].iter().any(|name| std::env::var_os(name).is_none()) {
        println!("No other agents were timed: that needs TREADLE_RACE and TREADLE_PEERS.");
        return Vec::new();
    }
    let mut race = Command::new("unshare");
    race.args((!rustix::process::getuid().is_root()).then_some("--map-root-user")).args(["--net", "sh", "-c", OFFLINE]);
    let printed = race.env("TREADLE_BIN", TREADLE).stderr(Stdio::inherit()).output().unwrap().stdout;
    let agents: Value = serde_json::from_slice(&printed).unwrap();
    let figure = |(key, what, most): (&str, &str, f64)| {
        let peers = agents.as_object().unwrap().iter().filter(|(name, _)| *name != "treadle");
        let peers: Vec<_> = peers.map(|(name, figures)| (name, figures[key].as_f64().unwrap())).collect();
        let (own, best) = (agents["treadle"][key].as_f64().unwrap(), peers.iter().map(|peer| peer.1).reduce(f64::min));
        (format!("times the best of {peers:?} are {own} {what}"), own / best.unwrap(), most)
    };
    TARGETS.map(figure).into()
}
