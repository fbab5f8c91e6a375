//! Turns what a program wrote for a terminal into text.

use std::borrow::Cow;

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

/// A line that is longer than this is passed on in parts, and what has been passed on cannot be redrawn.
const HELD_LINE: usize = 64 * 1024;

/// Keeps text and colours, and only the last state of a line that was redrawn.
pub fn clean(bytes: &[u8]) -> String {
    Cleaner::keeping_colours().whole(&String::from_utf8_lossy(bytes))
}

pub fn without_colours(text: &str) -> Cow<'_, str> {
    let Some((start, rest)) = text.split_once('\x1b') else { return text.into() };
    // Clean text has no other sequences, and can do without the parser.
    let mut plain = String::with_capacity(text.len()) + start;
    for part in rest.split('\x1b') {
        let codes = part.bytes().skip(1).take_while(|byte| matches!(byte, b'0'..=b'9' | b';')).count();
        match part.strip_prefix('[').and_then(|part| part[codes..].strip_prefix('m')) {
            Some(coloured) => plain += coloured,
            None => return Cleaner::default().whole(text).into(),
        }
    }
    plain.into()
}

/// Cleans text that comes in parts.
#[derive(Default)]
pub struct Cleaner {
    screen: Screen,
    /// It lasts for one line, so that a sequence which never ends swallows no more than that.
    parser: Option<Parser<DefaultCharAccumulator>>,
}

impl Cleaner {
    pub fn keeping_colours() -> Self {
        Self { screen: Screen { keeps_colours: true, ..Screen::default() }, parser: None }
    }

    /// Returns what can no longer change.
    pub fn feed(&mut self, text: &str) -> String {
        self.draw(text);
        let Screen { text, line_start, .. } = &mut self.screen;
        let start = std::mem::take(line_start);
        let line = text.split_off(if text.len() - start > HELD_LINE { text.len() } else { start });
        std::mem::replace(text, line)
    }

    /// The line that has not ended, such as a prompt.
    pub fn open_line(&self) -> &str {
        &self.screen.text
    }

    pub fn finish(self) -> String {
        self.screen.text
    }

    fn whole(mut self, text: &str) -> String {
        self.draw(text);
        self.finish()
    }

    fn draw(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\n' | b'\t' | 0x80..);
            if self.parser.is_none() && !self.screen.is_returned && line.as_bytes().iter().all(is_plain) {
                self.screen.text += line;
            } else {
                let parser = self.parser.get_or_insert_default();
                line.bytes().for_each(|byte| parser.advance(&mut self.screen, byte));
            }
            if line.ends_with('\n') {
                (self.parser, self.screen.line_start) = (None, self.screen.text.len());
            }
        }
    }
}

#[derive(Default)]
struct Screen {
    text: String,
    line_start: usize,
    /// A carriage return was seen, so the next character starts the line again.
    is_returned: bool,
    keeps_colours: bool,
}

impl Perform for Screen {
    fn print(&mut self, c: char) {
        if std::mem::take(&mut self.is_returned) {
            self.text.truncate(self.line_start);
        }
        self.text.push(c);
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\t' => self.print('\t'),
            b'\r' => self.is_returned = true,
            b'\n' => {
                self.text.push('\n');
                (self.line_start, self.is_returned) = (self.text.len(), false);
            }
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _ignore: bool, action: u8) {
        if action == b'm' && intermediates.is_empty() && self.keeps_colours {
            let codes: Vec<_> = params.iter().flatten().map(u16::to_string).collect();
            self.text += &format!("\x1b[{}m", codes.join(";"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_progress_bar_leaves_its_last_state() {
        assert_eq!(clean(b"start\r\n 10%\r 50%\r\x1b[K100%\r\ndone"), "start\n100%\ndone");
    }

    #[test]
    fn colours_stay_for_the_window_and_go_for_the_model() {
        let text = clean(b"\x1b]0;title\x07\x1b[2J\x1b[1;31mFAIL\x1b[m \xff\tok");
        assert_eq!(text, "\x1b[1;31mFAIL\x1b[0m \u{FFFD}\tok");
        assert_eq!(without_colours(&text), "FAIL \u{FFFD}\tok");
        assert_eq!(without_colours("\x1b[1m界\x1b[2Kb\x1b"), "界b");
    }

    #[test]
    fn an_unfinished_sequence_does_not_hide_later_lines() {
        assert!(clean(b"\x1b]0;never closed\nerror: real\n").contains("error: real"));
    }
}
