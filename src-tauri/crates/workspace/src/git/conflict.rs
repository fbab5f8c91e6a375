//! A file with conflict markers.

use std::path::Path;

use treadle_api::ConflictChoice;

use super::{GitError, Repository};

/// Its lines keep their endings.
#[derive(Debug, PartialEq)]
pub enum Part<'a> {
    Agreed(Vec<&'a [u8]>),
    /// Ours, then theirs, each with its label.
    Disputed([(&'a [u8], Vec<&'a [u8]>); 2]),
}

pub struct Disputes<'a>(pub Vec<Part<'a>>);

impl<'a> Disputes<'a> {
    /// A marker that is never closed is ordinary text.
    pub fn of(bytes: &'a [u8]) -> Self {
        let lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
        let label = |at: usize, sign: u8| {
            lines[at]
                .strip_prefix(&[sign; 7])
                .filter(|rest| rest.first().is_none_or(u8::is_ascii_whitespace))
                .map(<[u8]>::trim_ascii)
        };
        let find = |from: usize, sign| (from..lines.len()).find(|&at| label(at, sign).is_some());
        let (mut parts, mut done) = (Vec::new(), 0);
        while let Some(start) = find(done, b'<')
            && let Some(middle) = find(start, b'=')
            && let Some(end) = find(middle, b'>')
        {
            let base = (start..middle).find(|&at| label(at, b'|').is_some()).unwrap_or(middle);
            let side =
                |at, sign, range: std::ops::Range<usize>| (label(at, sign).unwrap_or_default(), lines[range].to_vec());
            parts.extend((start > done).then(|| Part::Agreed(lines[done..start].into())));
            parts.push(Part::Disputed([side(start, b'<', start + 1..base), side(end, b'>', middle + 1..end)]));
            done = end + 1;
        }
        parts.extend((done < lines.len()).then(|| Part::Agreed(lines[done..].into())));
        Self(parts)
    }

    /// None unless there is one choice for each dispute.
    pub fn settled(&self, choices: &[ConflictChoice]) -> Option<Vec<u8>> {
        let (mut choices, mut bytes) = (choices.iter(), Vec::new());
        for part in &self.0 {
            bytes.extend(match part {
                Part::Agreed(lines) => lines.concat(),
                Part::Disputed([(_, ours), (_, theirs)]) => match choices.next()? {
                    ConflictChoice::Ours => ours.concat(),
                    ConflictChoice::Theirs => theirs.concat(),
                    ConflictChoice::Both => [ours.concat(), theirs.concat()].concat(),
                },
            });
        }
        choices.next().is_none().then_some(bytes)
    }
}

impl Repository {
    /// Makes the file as one side has it, and marks it resolved.
    pub async fn take_side(&self, path: &Path, is_ours: bool) -> Result<(), GitError> {
        let exists = self.in_index(path).await?[if is_ours { 2 } else { 3 }].is_some();
        let command =
            if exists { ["checkout", if is_ours { "--ours" } else { "--theirs" }] } else { ["rm", "--force"] };
        self.query(["--literal-pathspecs", command[0], command[1], "--"].map(Path::new).into_iter().chain([path]))
            .await?;
        if exists { self.stage_files(&[path.into()]).await } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_dispute_is_settled_by_its_choice_and_the_base_and_a_stray_marker_are_no_dispute() {
        let text = "a\r\n<<<<<<< HEAD\r\n1\r\n||||||| base\r\n0\r\n=======\r\n2\r\n>>>>>>> fix\r\n<<<<<<< x\n3\n=======\n>>>>>>> y\n========\n<<<<<<< z";
        let disputes = Disputes::of(text.as_bytes());
        assert_eq!(
            disputes.settled(&[ConflictChoice::Both, ConflictChoice::Theirs]).unwrap(),
            b"a\r\n1\r\n2\r\n========\n<<<<<<< z"
        );
        assert_eq!(disputes.settled(&[ConflictChoice::Ours]), None);
    }
}
