//! What a reader passed over, or took in one of two ways.

use crate::board::quoted;
use crate::format::error::ReadError;

/// What a file holds, and what its user should know about how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Noted<T> {
    /// The puzzle, board or graph.
    pub value: T,
    /// A sentence for each kind of thing that was passed over, with the first line that has it.
    pub notes: Vec<String>,
}

/// The notes so far. However long the file, there is one of each kind.
#[derive(Default)]
pub(crate) struct Notes(Vec<Note>);

struct Note {
    kind: &'static str,
    text: String,
    /// How many more there are of this kind.
    more: usize,
}

impl Notes {
    /// What `reader` finds, with its notes.
    pub fn during<T>(
        reader: impl FnOnce(&mut Notes) -> Result<T, ReadError>,
    ) -> Result<Noted<T>, ReadError> {
        let mut notes = Notes::default();
        let value = reader(&mut notes)?;
        let sentence = |note: Note| match note.more {
            0 => note.text,
            more => format!("{}, and {more} more", note.text),
        };
        Ok(Noted { value, notes: notes.0.into_iter().map(sentence).collect() })
    }

    /// Notes that `text`, which is a `kind` of thing such as "weight", plays no part.
    pub fn pass(&mut self, line: usize, kind: &'static str, text: &str) {
        match self.0.iter_mut().find(|note| note.kind == kind) {
            Some(note) => note.more += 1,
            None => {
                let text = format!("line {line}: passed over the {kind} {}", quoted(text.trim()));
                self.0.push(Note { kind, text, more: 0 });
            }
        }
    }

    /// Notes something that holds for the whole file.
    pub fn say(&mut self, text: impl Into<String>) {
        self.0.push(Note { kind: "", text: text.into(), more: 0 });
    }
}
