//! Finding a process tree. Linux can follow children that leave their group; other systems cannot.

use std::io;

use rustix::process::{Pid, Signal};

#[cfg(target_os = "linux")]
pub fn adopt_orphans() -> io::Result<()> {
    Ok(rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?)
}

#[cfg(not(target_os = "linux"))]
pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

/// Keeps the user's other processes, the command among them, from tracing this one or taking its socket.
#[cfg(target_os = "linux")]
pub fn shield_process() -> io::Result<()> {
    Ok(rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable)?)
}

#[cfg(not(target_os = "linux"))]
pub fn shield_process() -> io::Result<()> {
    Ok(())
}

/// Signals every descendant of this process.
#[cfg(target_os = "linux")]
pub fn signal_tree(_command: Pid, signal: Signal) {
    for pid in descendants().into_iter().filter_map(Pid::from_raw) {
        // It may have exited since the scan. One that survives is noticed, as it is never reaped.
        rustix::process::kill_process(pid, signal).ok();
    }
}

/// What this process's descendants hold that no file backs. It is 0 where there is no `/proc`.
pub fn tree_memory_kb() -> u64 {
    let kb = |line: &str| {
        let amount = ["RssAnon:", "VmSwap:"].iter().find_map(|name| line.strip_prefix(name))?;
        amount.trim().strip_suffix(" kB")?.parse::<u64>().ok()
    };
    let statuses = descendants().into_iter().filter_map(|pid| std::fs::read(format!("/proc/{pid}/status")).ok());
    statuses.map(|status| String::from_utf8_lossy(&status).lines().filter_map(kb).sum::<u64>()).sum()
}

pub fn descendants() -> Vec<i32> {
    let parents: Vec<(i32, i32)> = std::fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .filter_map(|pid| Some((pid, parent_of(pid)?)))
        .collect();
    let (mut pending, mut found) = (vec![rustix::process::getpid().as_raw_nonzero().get()], Vec::new());
    while let Some(ancestor) = pending.pop() {
        for &(child, _) in parents.iter().filter(|&&(_, parent)| parent == ancestor) {
            pending.push(child);
            found.push(child);
        }
    }
    found
}

fn parent_of(pid: i32) -> Option<i32> {
    // The name before the last bracket can hold anything, spaces and brackets included.
    let stat = std::fs::read(format!("/proc/{pid}/stat")).ok()?;
    String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()
}

#[cfg(not(target_os = "linux"))]
pub fn signal_tree(command: Pid, signal: Signal) {
    // The group may be gone already.
    rustix::process::kill_process_group(command, signal).ok();
}

/// With a name of its own, the keeper outlives `killall -9 treadle` and can end its tree.
#[cfg(target_os = "linux")]
pub fn rename_process() {
    // Failing that, it keeps the program's name.
    rustix::thread::set_name(c"command-keeper").ok();
}

#[cfg(not(target_os = "linux"))]
pub fn rename_process() {}
