use std::io::Read;

use super::*;

const CLIENTS: usize = 100;
const STEPS: usize = 30;

/// Whether the server's end of the connection from this port is still open.
fn is_served(port: u16) -> bool {
    let table = std::fs::read_to_string("/proc/net/tcp").unwrap();
    table.contains(&format!("0100007F:{port:04X} 01 "))
}

#[test]
fn a_hundred_clients_lose_and_reorder_nothing_and_a_stalled_one_is_dropped() {
    let (hold, words) = (Hold::new(), "word ".repeat(5000));
    let busy = (0..STEPS).map(|nth| together([say(&words), bash(&format!("echo {nth}"))]));
    let desk = Desk::new([bash("true").hang(&hold)].into_iter().chain(busy));
    desk.write_settings(json!({"models": {MODEL: {"contextWindow": 1_000_000}}}));
    let served = desk.serve(&[]);
    let thread = served.call("start_thread", served.task("Go.", "auto"));
    let mut stalled = served.stall_on(&thread);

    let (served, thread) = (&served, &thread);
    let seen: Vec<Vec<Value>> = std::thread::scope(|scope| {
        let client = |nth: usize| {
            let (mut events, mut seen) = (served.log(thread, &[]), Vec::new());
            scope.spawn(move || {
                loop {
                    let event = events.next().unwrap();
                    seen.push(event["seq"].clone());
                    if event["type"] == "run_ended" {
                        return seen;
                    }
                    // Half of them lose their connection, each at another moment.
                    if nth.is_multiple_of(2) && seen.len() == nth / 2 + 1 {
                        events = served.log(thread, &[("last-event-id", &event["seq"].to_string())]);
                    }
                }
            })
        };
        let clients: Vec<_> = (0..CLIENTS).map(client).collect();
        hold.release();
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });
    let log = desk.treadle(&["events", thread.as_str().unwrap()]);
    let logged: Vec<_> = log.done().lines().map(|line| line.parse::<Value>().unwrap()["seq"].clone()).collect();
    assert!(logged.len() > 2 * STEPS && log.out.contains(r#""reason":"completed""#), "{:.2000}", log.out);
    assert!(seen.iter().all(|own| *own == logged));

    until("the stalled client to be dropped", || !is_served(stalled.local_addr().unwrap().port()));
    let mut got = Vec::new();
    stalled.read_to_end(&mut got).ok();
    assert!(got.starts_with(b"HTTP/1.1 200") && !String::from_utf8_lossy(&got).contains("run_ended"));
}
