//! The memory and processor time of a process tree, and the least that a Tauri app can take.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use crate::driver::Window;
use crate::support::*;

/// With this argument, the benchmarks' own program is an empty window.
pub const EMPTY: &str = "--empty-window";
const TICKS_PER_SECOND: f64 = 100.0;

/// With this one too, that window draws lines of text, by which its first frame can be seen.
pub const LINED: &str = "--lined";

pub fn show_empty_window() -> ExitCode {
    let lines = |_: tauri::UriSchemeContext<_>, _| {
        let answer = tauri::http::Response::builder().header("content-type", "text/html");
        answer.body("A line of text<br>".repeat(50).into_bytes()).unwrap()
    };
    let app = tauri::Builder::default().register_uri_scheme_protocol("lines", lines).setup(|app| {
        let page = match std::env::args().any(|word| word == LINED) {
            true => tauri::WebviewUrl::CustomProtocol("lines://localhost/".parse()?),
            false => tauri::WebviewUrl::External("about:blank".parse()?),
        };
        tauri::WebviewWindowBuilder::new(app, "empty", page).inner_size(1440.0, 900.0).build()?;
        Ok(())
    });
    app.run(tauri::generate_context!()).unwrap();
    ExitCode::SUCCESS
}

pub fn empty_window_mb(desk: &Desk) -> f64 {
    let window = Window::of(desk, &std::env::current_exe().unwrap(), Some(Path::new(EMPTY)));
    std::thread::sleep(Duration::from_secs(5));
    let memory = memory_mb(window.process());
    window.quit();
    memory
}

fn read_all(root: u32, file: &str) -> Vec<String> {
    let own = std::fs::read_to_string(format!("/proc/{root}/{file}"));
    own.into_iter().chain(children(root).into_iter().flat_map(|child| read_all(child, file))).collect()
}

/// The proportional set size.
pub fn memory_mb(root: u32) -> f64 {
    let kb = |rollup: &String| rollup.split("\nPss:").nth(1)?.split_whitespace().next()?.parse::<f64>().ok();
    read_all(root, "smaps_rollup").iter().filter_map(kb).sum::<f64>() / 1024.0
}

/// The most that this process alone has ever had resident.
pub fn peak_mb(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<f64>().unwrap() / 1024.0
}

pub fn processor_time(root: u32) -> Duration {
    let of = |stat: &String| -> f64 {
        let user_and_system = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
        user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum()
    };
    Duration::from_secs_f64(read_all(root, "stat").iter().map(of).sum::<f64>() / TICKS_PER_SECOND)
}

/// Over the next `span`.
pub fn percent_of_a_core(root: u32, span: Duration) -> f64 {
    let before = processor_time(root);
    std::thread::sleep(span);
    processor_time(root).saturating_sub(before).div_duration_f64(span) * 100.0
}
