//! The items and options of one puzzle, and the way to list them.

use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};

use hashbrown::HashMap;
use itertools::Itertools;

use super::lists::Lists;

/// What a solution must do with an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Demand {
    /// A primary item is covered at least and at most so many times.
    Between(u32, u32),
    /// It is covered exactly once, where "at least" already follows from other items by counting.
    Implied,
    /// A secondary item.
    AtMostOne,
}

impl Demand {
    pub const ONE: Demand = Demand::Between(1, 1);
    pub const AT_LEAST_ONE: Demand = Demand::Between(1, u32::MAX);
}

/// A [`Demand`] in numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub least: u32,
    pub most: u32,
    pub is_primary: bool,
}

/// An item of an option.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub item: u32,
    /// 0 for none. No two items have a colour in common.
    pub colour: u32,
}

/// What an option adds to a solution: a value on some places, such as a tile on its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part<'a> {
    pub value: u32,
    pub places: &'a [u32],
}

trait Namer: Fn(u32) -> String + Send + Sync + UnwindSafe + RefUnwindSafe + 'static {}
impl<F: Fn(u32) -> String + Send + Sync + UnwindSafe + RefUnwindSafe + 'static> Namer for F {}

/// Consecutive items of one kind.
pub(super) struct Section {
    /// What one of them stands for, after a word such as "one": `digit in a cell`.
    pub kind: &'static str,
    pub demand: Demand,
    pub items: Range<u32>,
    /// The place that each is about, if they are about places.
    pub places: Vec<u32>,
    name: Box<dyn Namer>,
}

/// An exact cover problem. Every option has a primary item, and no item twice.
#[derive(Default)]
pub(crate) struct Model {
    pub(super) sections: Vec<Section>,
    pub(super) bounds: Vec<Bounds>,
    /// The items of each option, in order.
    pub(super) entries: Lists<Entry>,
    /// The options of each item, and of each colour.
    pub(super) holders: Lists<u32>,
    pub(super) wearers: Lists<u32>,
    values: Vec<u32>,
    places: Lists<u32>,
    /// Covers that agree on the items before this one are one solution.
    pub(super) hidden_from: Option<u32>,
    /// Whether no solution has all the parts of another.
    pub(super) has_minimal_covers: bool,
    /// Whether taking the items in their order meets the same subproblems again and again.
    pub(super) is_swept: bool,
}

impl Model {
    pub(super) fn items(&self) -> u32 {
        self.bounds.len() as u32
    }

    pub(super) fn options(&self) -> u32 {
        self.entries.len() as u32
    }

    /// How many options have a part. They come first, and the rest are auxiliary.
    pub(super) fn parts(&self) -> u32 {
        self.values.len() as u32
    }

    pub(super) fn part(&self, option: u32) -> Option<Part<'_>> {
        Some(Part { value: *self.values.get(option as usize)?, places: &self.places[option] })
    }

    /// The colour that an option gives one of its items.
    pub(super) fn colour(&self, option: u32, item: u32) -> u32 {
        let entries = &self.entries[option];
        entries[entries.partition_point(|entry| entry.item < item)].colour
    }

    pub(super) fn is_hidden(&self, item: u32) -> bool {
        self.hidden_from.is_some_and(|first| item >= first)
    }

    fn section(&self, item: u32) -> &Section {
        &self.sections[self.sections.partition_point(|section| section.items.end <= item)]
    }

    /// The place that an item is about.
    pub(super) fn place(&self, item: u32) -> Option<u32> {
        let section = self.section(item);
        section.places.get((item - section.items.start) as usize).copied()
    }

    /// An item after a word such as "one": `5 in row 3`.
    pub(super) fn name(&self, item: u32) -> String {
        let section = self.section(item);
        (section.name)(self.place(item).unwrap_or(item - section.items.start))
    }
}

/// Makes a [`Model`]: first its items, then the options with parts, then any others.
#[derive(Default)]
pub(crate) struct Builder {
    model: Model,
    colours: HashMap<(u32, u32), u32>,
}

#[allow(private_bounds, reason = "any closure will do")]
impl Builder {
    /// Adds `count` items of one `kind`, and returns the first. `name` gets their numbers from 0.
    pub fn items(
        &mut self,
        demand: Demand,
        kind: &'static str,
        count: u32,
        name: impl Namer,
    ) -> u32 {
        let (least, most) = match demand {
            Demand::Between(least, most) => (least, most),
            Demand::Implied => (1, 1),
            Demand::AtMostOne => (0, 1),
        };
        let (first, is_primary) = (self.model.items(), demand != Demand::AtMostOne);
        self.model.bounds.resize((first + count) as usize, Bounds { least, most, is_primary });
        let (items, name) = (first..first + count, Box::new(name));
        self.model.sections.push(Section { kind, demand, items, places: Vec::new(), name });
        first
    }

    /// As [`Builder::items`], with one for each of `places`, which is what `name` gets.
    pub fn places(
        &mut self,
        demand: Demand,
        kind: &'static str,
        places: impl IntoIterator<Item = u32>,
        name: impl Namer,
    ) -> u32 {
        let places = Vec::from_iter(places);
        let first = self.items(demand, kind, places.len() as u32, name);
        self.model.sections.last_mut().expect("it was just added").places = places;
        first
    }

    /// From here on, items only say whether a solution exists: two ways to cover them count as one.
    pub fn hide_the_rest(&mut self) {
        self.model.hidden_from = Some(self.model.items());
    }

    /// Says whether a count should take the items in their order, and remember its subproblems.
    pub fn sweep(&mut self, is_swept: bool) {
        self.model.is_swept = is_swept;
    }

    /// Adds an option that puts `value` on `places`.
    pub fn option(&mut self, value: u32, places: &[u32], items: impl IntoIterator<Item = u32>) {
        self.coloured_option(value, places, items.into_iter().map(|item| (item, None)));
    }

    /// As [`Builder::option`], where a secondary item may have a colour.
    pub fn coloured_option(
        &mut self,
        value: u32,
        places: &[u32],
        entries: impl IntoIterator<Item = (u32, Option<u32>)>,
    ) {
        debug_assert_eq!(self.model.parts(), self.model.options());
        self.model.values.push(value);
        self.model.places.push(places.iter().copied());
        let entries = entries.into_iter().map(|(item, colour)| {
            let fresh = self.colours.len() as u32 + 1;
            let number = |colour| *self.colours.entry((item, colour)).or_insert(fresh);
            Entry { item, colour: colour.map_or(0, number) }
        });
        self.model.entries.push(entries.sorted_by_key(|entry| entry.item));
    }

    /// Adds an option that is no part of a solution. Unless its items are hidden, the parts must
    /// decide whether it is chosen.
    pub fn auxiliary(&mut self, items: impl IntoIterator<Item = u32>) {
        self.model.entries.push(items.into_iter().sorted().map(|item| Entry { item, colour: 0 }));
    }

    pub fn finish(self) -> Model {
        let Builder { mut model, colours } = self;
        let entries = model.entries.iter().zip(0..);
        let entries =
            entries.flat_map(|(list, option)| list.iter().map(move |&entry| (entry, option)));
        let items = entries.clone().map(|(entry, option)| (entry.item, option));
        let coloured =
            entries.map(|(entry, option)| (entry.colour, option)).filter(|pair| pair.0 > 0);
        (model.holders, model.wearers) = (
            Lists::grouped(model.bounds.len(), items),
            Lists::grouped(colours.len() + 1, coloured),
        );
        // It is enough that each part has an item that takes a fixed number of options, all with parts.
        let is_fixed = |&Entry { item, .. }: &Entry| {
            let Bounds { least, most, .. } = model.bounds[item as usize];
            least == most && model.holders[item].last() < Some(&model.parts())
        };
        model.has_minimal_covers =
            (0..model.parts()).all(|option| model.entries[option].iter().any(is_fixed));
        model
    }
}
