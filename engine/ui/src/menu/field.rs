//! The text that a player edits in an input.

use std::collections::VecDeque;

use tilewright_content::defs::Key;

const REMEMBERED: usize = 200;

#[derive(Default)]
pub struct Field {
    pub text: String,
    /// In bytes.
    pub caret: usize,
    /// The element's `text` when last seen.
    written: String,
    /// Edits that a script may yet copy into the data. Seeing one come back must not undo what was typed since.
    unechoed: VecDeque<String>,
    history: VecDeque<String>,
    /// How many lines back in the history the text is from.
    recalled: usize,
}

impl Field {
    /// Takes the element's `text` if that has changed.
    pub fn follow(&mut self, written: &str) {
        if written == self.written {
            return;
        }
        written.clone_into(&mut self.written);
        match self.unechoed.iter().position(|edit| edit == written) {
            Some(echoed) => drop(self.unechoed.drain(..=echoed)),
            None => {
                self.unechoed.clear();
                self.replace(written.to_owned());
            }
        }
    }

    pub fn replace(&mut self, text: String) {
        (self.caret, self.text) = (text.len(), text);
    }

    pub fn insert(&mut self, typed: &str, max_length: usize) {
        let room = max_length.saturating_sub(self.text.chars().count());
        let typed: String = typed.chars().filter(|character| !character.is_control()).take(room).collect();
        self.text.insert_str(self.caret, &typed);
        self.caret += typed.len();
    }

    /// Applies an editing key. With `by_word`, it moves or deletes a word at a time.
    pub fn press(&mut self, key: Key, by_word: bool) {
        let (before, after) = self.text.split_at(self.caret);
        let (left, right) = if by_word {
            let is_word = |character: char| !character.is_whitespace();
            let rest = after.trim_start().trim_start_matches(is_word);
            (before.trim_end().trim_end_matches(is_word).len(), self.text.len() - rest.len())
        } else {
            let width = |character: Option<char>| character.map_or(0, char::len_utf8);
            (self.caret - width(before.chars().next_back()), self.caret + width(after.chars().next()))
        };
        match key {
            Key::ArrowLeft => self.caret = left,
            Key::ArrowRight => self.caret = right,
            Key::Home => self.caret = 0,
            Key::End => self.caret = self.text.len(),
            Key::Delete => self.text.replace_range(self.caret..right, ""),
            Key::Backspace => {
                self.text.replace_range(left..self.caret, "");
                self.caret = left;
            }
            _ => {}
        }
    }

    pub fn note_edit(&mut self) {
        self.unechoed.push_back(self.text.clone());
        if self.unechoed.len() > REMEMBERED {
            self.unechoed.pop_front();
        }
    }

    /// Moves the text into the history.
    pub fn archive(&mut self) {
        let line = std::mem::take(&mut self.text);
        if !line.is_empty() && self.history.front() != Some(&line) {
            self.history.push_front(line);
            self.history.truncate(REMEMBERED);
        }
        (self.caret, self.recalled) = (0, 0);
    }

    /// Shows an earlier or a later line of the history.
    pub fn recall(&mut self, earlier: bool) {
        let wanted =
            if earlier { (self.recalled + 1).min(self.history.len()) } else { self.recalled.saturating_sub(1) };
        if std::mem::replace(&mut self.recalled, wanted) != wanted {
            self.replace(wanted.checked_sub(1).map(|back| self.history[back].clone()).unwrap_or_default());
        }
    }
}
