//! The encodings of a tour: their names, what each can express, and the defaults.

use super::counter::Counter;
use super::cuts::{Cuts, Direction};
use super::position::Position;
use super::size;
use crate::families::tour::puzzle::Tour;
use crate::instance::formulas::{Encoder, Formulas};
use crate::run::Budget;
use crate::sat::error::Result;
use crate::sat::search::scheme::Scheme;

const POSITION: &str = "position";
const COUNTER: &str = "counter";
const EDGES: &str = "edges";
const ARCS: &str = "arcs";

/// The encodings that are no [`Encoding`](crate::sat::Encoding), with their help.
pub(crate) const OWN_ENCODINGS: &[(&str, &str)] = &[(
    ARCS,
    "Tours: a variable for each directed move, and cuts added while solving; it cannot be exported",
)];

impl Formulas for Tour {
    fn encoders(&self) -> Vec<Encoder<'_>> {
        let encoder = |name, size| Encoder {
            name,
            obstacle: (self.rules().magic && name != POSITION)
                .then_some("has no move numbers for --magic to add up"),
            is_self_contained: ![EDGES, ARCS].contains(&name),
            size,
            scheme: Box::new(move |budget| scheme(self, name, budget)),
        };
        vec![
            encoder(POSITION, size::of_position(self)),
            encoder(COUNTER, size::of_counter(self)),
            encoder(EDGES, size::of_edges(self)),
            encoder(ARCS, size::of_arcs(self)),
        ]
    }

    fn solving_encoding(&self) -> &'static str {
        if self.rules().magic { POSITION } else { EDGES }
    }

    fn export_encoding(&self) -> &'static str {
        if self.rules().magic { POSITION } else { COUNTER }
    }

    fn stored_word(&self, place: u32) -> String {
        self.ground().word(place)
    }

    fn parse_stored_word(&self, word: &str) -> Option<u32> {
        self.ground().parse_word(word).ok()
    }
}

fn scheme<'a>(tour: &'a Tour, name: &str, budget: &Budget) -> Result<Box<dyn Scheme + 'a>> {
    // A lone square has no move that a variable could stand for.
    let has_moves = tour.length() != 1;
    Ok(match name {
        COUNTER if has_moves => Box::new(Counter::new(tour, budget)?),
        EDGES if has_moves => Box::new(Cuts::new(tour, Direction::Undirected, budget)?),
        ARCS if has_moves => Box::new(Cuts::new(tour, Direction::Directed, budget)?),
        _ => Box::new(Position::new(tour, budget)?),
    })
}
