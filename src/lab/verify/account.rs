//! What each line of a file was taken for.

use serde::Serialize;

use crate::format::solutions::Reason;

/// What one line was taken for. Fields that do not apply are left out of the JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LineAccount {
    /// Its number, from 1.
    pub line: usize,
    /// The numbers of the solutions that it is part of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub solutions: Vec<u64>,
    /// Why it is part of none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed_over: Option<String>,
    /// Why it is not understood.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unread: Option<String>,
}

/// The accounts of a file's lines, or of none where they are not wanted.
#[derive(Default)]
pub(super) struct Account(pub Vec<LineAccount>);

impl Account {
    pub fn of(text: &str) -> Self {
        Account(
            (1..=text.lines().count())
                .map(|line| LineAccount { line, ..LineAccount::default() })
                .collect(),
        )
    }

    /// The lines from the first to the last that are not passed over.
    fn open(&mut self, [first, last]: [usize; 2]) -> impl Iterator<Item = &mut LineAccount> {
        let end = last.min(self.0.len());
        self.0
            .get_mut(first - 1..end)
            .into_iter()
            .flatten()
            .filter(|line| line.passed_over.is_none())
    }

    pub fn solution(&mut self, lines: [usize; 2], number: u64) {
        // An escaped line break may have put a heading on the solution's first line.
        self.0.get_mut(lines[0] - 1).into_iter().for_each(|line| line.passed_over = None);
        self.open(lines).for_each(|line| line.solutions.push(number));
    }

    pub fn pass(&mut self, lines: [usize; 2], reason: Reason) {
        let unused =
            self.open(lines).filter(|line| line.solutions.is_empty() && line.unread.is_none());
        unused.for_each(|line| line.passed_over = Some(reason.to_string()));
    }

    pub fn unread(&mut self, lines: [usize; 2], cause: &str) {
        self.0.get_mut(lines[0] - 1).into_iter().for_each(|line| line.passed_over = None);
        self.open(lines).for_each(|line| line.unread = Some(cause.to_owned()));
    }
}
