//! The settings that trade some speed of the window's scripts for memory. `docs/performance.md` has what they cost.

/// A page process beyond this holds a large preview or diff, and collecting its garbage eagerly would cost too much.
const SMALL_PAGE_KB: f64 = 320.0 * 1024.0;

/// All of JavaScriptCore's compilers stay on, for script that is really hot.
const FIXED: [(&str, &str); 13] = [
    // It would let 32 MB of garbage gather, and with 16 GB of memory let a heap grow several times over.
    ("JSC_largeHeapSize", "8388608"),
    ("JSC_aggressiveHeapThresholdInMB", "9999999"),
    ("JSC_smallHeapGrowthFactor", "1.25"),
    ("JSC_mediumHeapGrowthFactor", "2"),
    // It would optimise most of React, for functions that run a few times a second.
    ("JSC_thresholdForJITAfterWarmUp", "25000"),
    ("JSC_thresholdForJITSoon", "5000"),
    ("JSC_thresholdForOptimizeAfterWarmUp", "1000000"),
    ("JSC_thresholdForOptimizeAfterLongWarmUp", "1000000"),
    ("JSC_thresholdForOptimizeSoon", "1000000"),
    ("JSC_thresholdForFTLOptimizeAfterWarmUp", "5000000"),
    // It would keep the bytecode of all that ever ran, and Tauri delivers each update as a new script.
    ("JSC_useUnlinkedCodeBlockJettisoning", "1"),
    ("JSC_useCodeCache", "0"),
    // glibc would keep up to eight heaps for each core, and most threads here only wait.
    ("MALLOC_ARENA_MAX", "2"),
];

pub fn variables() -> impl Iterator<Item = (&'static str, String)> {
    // JavaScriptCore takes this bound only as a share of the machine's memory.
    let small = memory_kb().map(|all| ("JSC_smallHeapRAMFraction", format!("{:.6}", SMALL_PAGE_KB / all)));
    FIXED.into_iter().map(|(name, value)| (name, value.into())).chain(small)
}

fn memory_kb() -> Option<f64> {
    let all = std::fs::read_to_string("/proc/meminfo").ok()?;
    all.strip_prefix("MemTotal:")?.split_whitespace().next()?.parse().ok()
}
