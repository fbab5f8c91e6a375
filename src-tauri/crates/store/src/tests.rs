use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use treadle_api::{EndReason, ItemId, Mode, RunId, ThreadId};

use super::*;

fn thread_in(store: &Store) -> ThreadId {
    let message = &NewMessage::new(treadle_api::MessageKind::Prompt, "m".into());
    let project = store.open_project(Path::new("/somewhere")).unwrap();
    store
        .create_thread(&NewThread {
            project: &project.id,
            placement: Default::default(),
            title: "t",
            model: "a/b",
            effort: None,
            mode: Mode::Ask,
            message,
        })
        .unwrap()
}

fn fresh() -> (tempfile::TempDir, Store, ThreadId) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    let thread = thread_in(&store);
    (folder, store, thread)
}

async fn hears(listener: &mut Listener, wanted: Signal) {
    let heard = async { while listener.next().await != wanted {} };
    tokio::time::timeout(Duration::from_secs(20), heard).await.unwrap();
}

#[tokio::test]
async fn files_are_for_their_owner_alone_and_the_journal_is_a_wal() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    let store = Store::open(&data).unwrap();
    thread_in(&store);
    for (name, mode) in [("", 0o700), ("hosts", 0o700), ("treadle.db", 0o600), ("treadle.db-wal", 0o600)] {
        assert_eq!(fs::metadata(data.join(name)).unwrap().permissions().mode() & 0o777, mode, "{name}");
    }
}

#[tokio::test]
async fn a_thread_has_one_writer_at_a_time() {
    let (folder, store, thread) = fresh();
    let other = Store::open(folder.path()).unwrap();
    let lease = store.lease(&thread).unwrap().unwrap();
    assert!(other.lease(&thread).unwrap().is_none());
    drop(lease);
    assert!(other.lease(&thread).unwrap().is_some());
}

#[tokio::test]
async fn an_outdated_lease_cannot_write() {
    let (folder, store, thread) = fresh();
    let old = store.lease(&thread).unwrap().unwrap();
    fs::remove_file(folder.path().join(format!("locks/{thread}.lock"))).unwrap();
    let new = store.lease(&thread).unwrap().unwrap();
    assert!(matches!(store.write(&old, |writer| writer.append("old", true)), Err(StoreError::LeaseLost)));
    assert_eq!(store.write(&new, |writer| writer.append("new", true)).unwrap(), 1);
}

#[tokio::test]
async fn a_failed_write_leaves_the_log_and_the_queue_as_they_were() {
    let (_folder, store, thread) = fresh();
    let lease = store.lease(&thread).unwrap().unwrap();
    let failed = store.write(&lease, |writer| {
        assert!(writer.take(&writer.queue()?[0])?);
        writer.append("half", true)?;
        Err::<(), _>(StoreError::Full)
    });
    assert!(failed.is_err());
    assert_eq!((store.events(&thread, 0..u64::MAX).unwrap().len(), store.queue(&thread).unwrap().len()), (0, 1));
}

#[tokio::test]
async fn a_run_cannot_end_without_a_reason_and_an_event_cannot_change() {
    let (_folder, store, thread) = fresh();
    let lease = store.lease(&thread).unwrap().unwrap();
    store.write(&lease, |writer| writer.start_run(&RunId::random()).and(writer.append("a", true))).unwrap();
    assert!(store.connection().execute("UPDATE runs SET ended_at = 1", []).is_err());
    assert!(store.connection().execute("UPDATE events SET body = 'b'", []).is_err());
    store.write(&lease, |writer| writer.end_run(EndReason::Stopped)).unwrap();
    assert_eq!(store.thread(&thread).unwrap().last_run.unwrap().reason, Some(EndReason::Stopped));
}

#[tokio::test]
async fn a_request_takes_one_answer_and_none_once_replaced() {
    let (_folder, store, thread) = fresh();
    let lease = store.lease(&thread).unwrap().unwrap();
    let open = || {
        store.write(&lease, |writer| writer.open_request(&ItemId::of(1, 0), "{}", None)).unwrap();
        store.request_of(&thread).unwrap().unwrap()
    };
    let (replaced, current) = (open(), open());
    assert!(!store.answer(&replaced, "yes").unwrap());
    assert!(store.answer(&current, "no").unwrap());
    assert!(!store.answer(&current, "yes").unwrap());
    assert_eq!(store.request_of(&thread).unwrap().unwrap().answer.as_deref(), Some("no"));
}

#[tokio::test]
async fn a_suggested_title_never_replaces_the_users() {
    let (_folder, store, thread) = fresh();
    store.rename_thread(&thread, "mine").unwrap();
    store.suggest_title(&thread, "theirs").unwrap();
    assert_eq!(store.thread(&thread).unwrap().title, "mine");
}

#[tokio::test]
async fn hosts_hear_each_other_and_notice_a_departure_however_long_the_path() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("long".repeat(40));
    let (first, second) = (Store::open(&data).unwrap(), Store::open(&data).unwrap());
    let (mut at_first, mut at_second) = (first.bus().listen(), second.bus().listen());
    let thread = thread_in(&second);
    hears(&mut at_first, Signal::Projects).await;
    first.rename_thread(&thread, "new").unwrap();
    hears(&mut at_second, Signal::Thread(thread)).await;
    drop(second);
    hears(&mut at_first, Signal::HostGone).await;
}

#[tokio::test]
async fn a_newer_format_is_refused_on_opening_and_on_writing() {
    let (folder, store, thread) = fresh();
    store.connection().pragma_update(None, "user_version", 999).unwrap();
    assert!(matches!(Store::open(folder.path()), Err(StoreError::Newer { found: 999, .. })));
    assert!(matches!(store.rename_thread(&thread, "x"), Err(StoreError::Newer { .. })));
}

#[tokio::test]
async fn a_damaged_database_is_reported_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let junk = "not a database ".repeat(500);
    fs::write(folder.path().join("treadle.db"), &junk).unwrap();
    assert!(matches!(Store::open(folder.path()), Err(StoreError::Damaged)));
    assert_eq!(fs::read_to_string(folder.path().join("treadle.db")).unwrap(), junk);
}

#[tokio::test]
async fn an_emptied_database_does_not_take_its_log_with_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("treadle.db"), "").unwrap();
    std::fs::write(folder.path().join("treadle.db-wal"), "all that is left").unwrap();
    assert!(matches!(Store::open(folder.path()), Err(StoreError::Damaged)));
    assert_eq!(std::fs::read(folder.path().join("treadle.db-wal")).unwrap(), b"all that is left");
}

#[tokio::test]
async fn a_hold_is_seen_by_other_hosts_and_costs_its_least_once_abandoned() {
    use treadle_api::BudgetScope::{Day, Thread};
    let (folder, store, thread) = fresh();
    let (other, payer) = (Store::open(folder.path()).unwrap(), Payer { thread: Some(thread), run: None });
    let charge = |money| Charge { money: Some(money), tokens: 1, ..Charge::default() };
    let quote = |_: &Balance| (Some(Quote { purpose: "step", model: "a/b", least: charge(3), most: charge(50) }), ());
    let look = || other.hold(&Payer::default(), |all| (None, (all.used(Day).money, all.held(Day).money))).unwrap().1;
    let (settled, abandoned) = (store.hold(&payer, quote).unwrap().0.unwrap(), store.hold(&payer, quote).unwrap().0);
    assert_eq!(look(), (0, 100));
    store.settle(settled, &payer, charge(20)).unwrap();
    assert_eq!(look(), (20, 50));
    drop(abandoned);
    assert_eq!((look(), other.balance(&payer).unwrap().used(Thread).money), ((23, 0), 23));
}
