//! A step of a native search, in words and as JSON.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::instance::Instance;
use crate::run::{Caption, CoverCaption, Onward, Step};

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// A queen is placed, an option is tried, or the tour starts or moves on.
    Place,
    /// A square is tried, and takes no queen.
    Reject,
    /// The search cannot go on from here.
    DeadEnd,
    /// The last queen, option or move is taken back.
    Back,
}

/// One step of a search, with its number and its puzzle.
#[derive(Clone, Debug)]
pub struct Event<'a> {
    /// The number of the step, from 1.
    pub number: u64,
    /// The queens or options chosen, or the places on the path, after the step.
    pub depth: usize,
    /// What the search did.
    pub step: Step,
    pub(crate) caption: Option<Caption>,
    pub(super) puzzle: &'a dyn Instance,
}

pub(super) fn action(step: &Step) -> Action {
    match step {
        Step::Place { .. } | Step::Visit { .. } => Action::Place,
        Step::Attacked { .. } | Step::Forbidden { .. } => Action::Reject,
        Step::RowFails { .. } | Step::DeadEnd { .. } => Action::DeadEnd,
        Step::Lift { .. } | Step::Leave { .. } => Action::Back,
    }
}

impl Event<'_> {
    /// What the step does.
    pub fn action(&self) -> Action {
        action(&self.step)
    }

    fn name(&self, place: u32) -> String {
        self.puzzle.spelling().word(place).to_string()
    }

    fn write_visit(
        &self,
        f: &mut fmt::Formatter<'_>,
        place: u32,
        forced: bool,
        onward: &[Onward],
    ) -> fmt::Result {
        let verb = match self.depth {
            1 => "start at",
            _ if forced => "forced move to",
            _ => "move to",
        };
        let (name, length) = (self.name(place), self.puzzle.solution_len());
        write!(f, "{verb} {name} ({} of {length})", self.depth)?;
        if !onward.is_empty() {
            let choice =
                |next: &Onward| format!("{} ({} onward)", self.name(next.place), next.moves);
            write!(f, "; next: {}", onward.iter().map(choice).format(", "))?;
        }
        let Some(Caption::Reasons(reasons)) = &self.caption else { return Ok(()) };
        reasons.iter().try_for_each(|reason| write!(f, "; {reason}"))
    }
}

/// A square as a search by rows names it.
fn square(row: u32, column: u32) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Caption::Cover(caption)) = &self.caption {
            return f.write_str(&caption.text);
        }
        match self.step {
            Step::Place { row, column } => write!(f, "place {}", square(row, column)),
            Step::Attacked { row, column, by, along } => {
                let (tried, attacker) = (square(row, column), square(by.0, by.1));
                write!(f, "reject {tried}: same {along} as the queen at {attacker}")
            }
            Step::Forbidden { row, column } => {
                let why = self.puzzle.why_forbidden(row, column);
                write!(f, "reject {}: {why}", square(row, column))
            }
            Step::RowFails { row } => write!(f, "dead end: no square is left in row {}", row + 1),
            Step::Lift { row, column } => {
                write!(f, "step back: remove the queen at {}", square(row, column))
            }
            Step::Visit { place, forced, ref onward } => self.write_visit(f, place, forced, onward),
            Step::DeadEnd { place, reason } => {
                write!(f, "dead end at {}: {reason}", self.name(place))
            }
            Step::Leave { place } => write!(f, "step back from {}", self.name(place)),
        }
    }
}

impl Serialize for Event<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        use serde_json::json;

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("step", &self.number)?;
        map.serialize_entry("action", &self.action())?;
        map.serialize_entry("depth", &self.depth)?;
        if let Some(Caption::Cover(CoverCaption { text, item, option, .. })) = &self.caption {
            map.serialize_entry("item", item)?;
            option.iter().try_for_each(|(_, name)| map.serialize_entry("option", name))?;
            map.serialize_entry("text", text)?;
            return map.end();
        }
        match self.step {
            Step::Attacked { row, column, .. }
            | Step::Forbidden { row, column }
            | Step::Place { row, column }
            | Step::Lift { row, column } => {
                map.serialize_entry("row", &(row + 1))?;
                map.serialize_entry("column", &(column + 1))?;
            }
            Step::RowFails { row } => map.serialize_entry("row", &(row + 1))?,
            Step::Visit { place, .. } | Step::DeadEnd { place, .. } | Step::Leave { place } => {
                map.serialize_entry("at", &self.name(place))?;
            }
        }
        if let Step::Attacked { by, along, .. } = self.step {
            let by = json!({"row": by.0 + 1, "column": by.1 + 1, "along": along.to_string()});
            map.serialize_entry("by", &by)?;
        }
        if let Step::Visit { forced, onward, .. } = &self.step {
            let next = onward.iter().map(|o| json!({"at": self.name(o.place), "onward": o.moves}));
            map.serialize_entry("forced", forced)?;
            map.serialize_entry("next", &next.collect_vec())?;
        }
        map.serialize_entry("text", &self.to_string())?;
        map.end()
    }
}
