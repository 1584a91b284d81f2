//! The faults of a tour in someone's file, each at its line.

use itertools::Itertools;

use super::puzzle::{Ground, Tour};
use super::rules::{step, traits};
use crate::format::solutions::{Defect, Entry, Form, Layout, UNKNOWN};
use crate::instance::fault::Fault;
use crate::instance::marking::{Faults, Marking, Traits};

impl Marking for Tour {
    fn layout(&self) -> Layout<'_> {
        Layout::Inferred(self)
    }

    fn broken_rules(&self, entry: &Entry, base: u32, faults: Faults) -> Vec<Defect> {
        let (places, most) = (&entry.places, Entry::MOST_DEFECTS);
        let mut found = if entry.damage > 0 {
            // Of a damaged tour, only the steps that are known are tested.
            let steps = places.iter().copied().tuple_windows().enumerate();
            let known = steps.filter(|(_, (from, to))| *from != UNKNOWN && *to != UNKNOWN);
            known
                .filter_map(|(index, (from, to))| step(self, index, from, to).err())
                .take(most)
                .collect()
        } else {
            faults(places, if places.len() < self.length() / 2 { 1 } else { most })
        };
        // A list that ends on its first place claims that step too, even where an open tour would do.
        if entry.returns && entry.damage == 0 && !self.rules().closed {
            let last = places.len() - 1;
            found.extend(step(self, last, places[last], places[0]).err());
        }
        found.iter().map(|fault| describe(fault, entry, base as usize)).collect()
    }

    fn traits(&self, places: &[u32]) -> Option<Traits> {
        Some(traits(self, places))
    }

    fn line_from(&self, places: &[u32], base: u32) -> Option<String> {
        let Ground::Graph(network) = self.ground() else { return None };
        let least = network.label(0);
        let numbers = places.iter().map(|&place| network.label(place) - least + base);
        (least <= 1 && network.names().is_none()).then(|| numbers.format(" ").to_string())
    }

    fn repeats_up_to(&self, unique: bool) -> Option<&'static str> {
        match (unique, self.board(), self.counts_circuits()) {
            (true, Some(_), _) => Some("symmetry"),
            (_, _, true) => Some("start and direction"),
            _ => unique.then_some("direction"),
        }
    }
}

fn describe(fault: &Fault, entry: &Entry, base: usize) -> Defect {
    let last = entry.places.len().saturating_sub(1);
    let (line, reason) = match fault {
        Fault::NoMove { index, from, to, kind }
            if matches!(entry.form, Form::Grid | Form::Flat) =>
        {
            let (number, next) = (index + base, (index + 1) % entry.places.len() + base);
            (entry.line_of(index + 1), format!("{number} to {next} is no {kind} ({from} to {to})"))
        }
        Fault::NoMove { index, .. } => (
            entry.line_of(last.min(index + 1)),
            format!("{fault} (items {} and {})", index + 1, index + 2),
        ),
        Fault::Outside { index, .. } | Fault::Revisited { index, .. } => {
            (entry.line_of(*index), fault.to_string())
        }
        Fault::NotClosed { .. } | Fault::WrongEnd { .. } => {
            (entry.line_of(last), fault.to_string())
        }
        _ => (entry.lines[0], fault.to_string()),
    };
    Defect { line, reason }
}
