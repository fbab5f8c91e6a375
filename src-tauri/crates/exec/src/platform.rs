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

/// Signals every descendant of this process.
#[cfg(target_os = "linux")]
pub fn signal_tree(_command: Pid, signal: Signal) {
    let parents: Vec<(i32, i32)> = std::fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .filter_map(|pid| Some((pid, parent_of(pid)?)))
        .collect();
    let mut pending = vec![rustix::process::getpid().as_raw_nonzero().get()];
    while let Some(ancestor) = pending.pop() {
        for &(child, _) in parents.iter().filter(|&&(_, parent)| parent == ancestor) {
            pending.push(child);
            // It may have exited since the scan. One that survives is noticed, as it is never reaped.
            Pid::from_raw(child).and_then(|pid| rustix::process::kill_process(pid, signal).ok());
        }
    }
}

#[cfg(target_os = "linux")]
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

/// With a name of its own, the launcher outlives `killall -9 treadle` and can end its tree.
pub fn rename_process() {
    // Where there is no such file, it keeps the program's name.
    std::fs::write("/proc/self/comm", "command-keeper").ok();
}
