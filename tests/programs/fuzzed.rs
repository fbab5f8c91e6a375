//! The fuzz targets' properties, on their seeds and on seeded damage to those.

#[path = "../fuzz/properties/patch.rs"]
mod patch;
#[path = "../fuzz/properties/shell.rs"]
mod shell;
#[path = "../fuzz/properties/stream.rs"]
mod stream;

fn hold_for(target: &str, check: fn(&[u8]) -> bool) {
    for seed in std::fs::read_dir(format!("{}/tests/fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
        let (path, mut random) = (seed.unwrap().path(), fastrand::Rng::with_seed(5));
        let sound = std::fs::read(&path).unwrap();
        assert!(check(&sound), "{} is not accepted", path.display());
        for _ in 0..300 {
            let [cut, from, to] = [(); 3].map(|()| random.usize(..=sound.len()));
            check(
                &[
                    &sound[..cut],
                    &sound[from.min(to)..from.max(to)],
                    &sound[cut..][random.usize(..=sound.len() - cut) / 8..],
                ]
                .concat(),
            );
        }
    }
}

#[test]
fn a_stream_reads_the_same_however_it_is_cut() {
    hold_for("stream", stream::check);
}

#[test]
fn a_patch_loses_no_line_that_it_does_not_remove() {
    hold_for("patch", patch::check);
}

#[test]
fn a_script_that_could_be_allowed_could_also_be_denied() {
    hold_for("shell", shell::check);
}
