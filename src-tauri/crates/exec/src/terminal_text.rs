//! Turns what a program wrote for a terminal into text.

use std::borrow::Cow;

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

/// Keeps text and colours, and only the last state of a line that was redrawn.
pub(crate) fn clean(bytes: &[u8]) -> String {
    render(&String::from_utf8_lossy(bytes), true)
}

pub fn without_colours(text: &str) -> Cow<'_, str> {
    if text.contains('\x1b') { render(text, false).into() } else { text.into() }
}

fn render(text: &str, keeps_colours: bool) -> String {
    let mut screen =
        Screen { text: String::with_capacity(text.len()), line_start: 0, is_returned: false, keeps_colours };
    // A parser for each line, so that a sequence which never ends swallows no more than that.
    for line in text.split_inclusive('\n') {
        let mut parser = Parser::<DefaultCharAccumulator>::new();
        line.bytes().for_each(|byte| parser.advance(&mut screen, byte));
    }
    screen.text
}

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
    }

    #[test]
    fn an_unfinished_sequence_does_not_hide_later_lines() {
        assert!(clean(b"\x1b]0;never closed\nerror: real\n").contains("error: real"));
    }
}
