//! The diagnostic log: a few files of bounded size that every host appends to.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use treadle_net::Masker;
use treadle_store::{create_private_folder, open_private_file};

const FILE_BYTES: u64 = 2 * 1024 * 1024;
const OLD_FILES: u32 = 3;

pub fn start(folder: &Path, masker: Arc<Masker>) {
    let file = Arc::new(RotatingFile { folder: folder.into(), limit: FILE_BYTES, masker });
    let subscriber =
        tracing_subscriber::fmt().with_max_level(tracing::Level::INFO).log_internal_errors(false).with_writer(file);
    // A second engine in one process shares the first one's log.
    if tracing::subscriber::set_global_default(subscriber.finish()).is_ok() {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            tracing::error!(%panic);
            report(panic);
        }));
    }
}

/// It is opened for each line, so that a rotation by one host holds for all of them.
struct RotatingFile {
    folder: PathBuf,
    limit: u64,
    masker: Arc<Masker>,
}

impl RotatingFile {
    fn path(&self, age: u32) -> PathBuf {
        self.folder.join(if age == 0 { "treadle.log".into() } else { format!("treadle.{age}.log") })
    }
}

impl Write for &RotatingFile {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        create_private_folder(&self.folder)?;
        let mut file = open_private_file(&self.path(0))?;
        file.write_all(self.masker.mask(&String::from_utf8_lossy(line)).as_bytes())?;
        if file.metadata()?.len() >= self.limit {
            for age in (0..OLD_FILES).rev().filter(|&age| self.path(age).exists()) {
                fs::rename(self.path(age), self.path(age + 1))?;
            }
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use treadle_net::Secret;

    use super::*;

    #[test]
    fn the_log_stays_bounded_and_holds_no_key() {
        let folder = tempfile::tempdir().unwrap();
        let file = RotatingFile { folder: folder.path().into(), limit: 200, masker: Arc::new(Masker::new(b"salt")) };
        file.masker.learn(&Secret::new("made-up-key-0123456789"));
        (0..100).for_each(|n| (&file).write_all(format!("line {n} made-up-key-0123456789\n").as_bytes()).unwrap());
        let files: Vec<_> = fs::read_dir(folder.path())
            .unwrap()
            .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
            .collect();
        assert!(files.len() <= 1 + OLD_FILES as usize && files.iter().all(|text| text.len() < 250));
        assert!(files.concat().contains("line 99") && !files.concat().contains("made-up"));
    }
}
