//! What a variable says of its puzzle, for a trace and its picture.

/// A variable in words.
#[derive(Clone, Debug)]
pub(crate) struct Meaning {
    /// A few characters: `c3`.
    pub label: String,
    /// What is there if it holds: `a queen on c3`. Without one, it is just true or false.
    pub phrase: Option<String>,
    pub mark: Mark,
}

/// What a true variable puts on the picture of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// A piece on this place.
    Piece(u32),
    /// The tour is at `place` in `step`, which counts from 1.
    Step {
        place: u32,
        step: u32,
    },
    /// A move. `None` is the hub, from which an open tour starts and in which it ends.
    Move {
        from: Option<u32>,
        to: Option<u32>,
    },
    /// An option of an exact cover, with its places.
    Option {
        option: u32,
        places: Vec<u32>,
    },
    None,
}

impl Meaning {
    pub fn new(label: String, phrase: String, mark: Mark) -> Self {
        Meaning { label, phrase: Some(phrase), mark }
    }

    /// A variable that is known only by its number.
    pub fn numbered(number: usize) -> Self {
        Meaning { label: format!("x{number}"), phrase: None, mark: Mark::None }
    }
}
