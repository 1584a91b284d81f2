//! Algorithm X with dancing links, as it is taught.
//!
//! 1. If no item needs an option, the chosen options are a cover.
//! 2. Otherwise take the item with the fewest options left. If it has too few, step back.
//! 3. For each of its options in turn: choose it, hide the options that do not go with it, search
//!    on, and restore them.
//!
//! An item may need several options, so an option that has been tried stays hidden from the later
//! branches. A cover may also leave room for more options, and each of those is a branch too.
//!
//! D. E. Knuth, "Dancing Links", 2000.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::cover::model::{Entry, Model};
use crate::run::{Budget, End, Stats, Stop, Visitor};

/// A step of the search. `left` is how many options the item has.
#[derive(Clone, Copy, Debug)]
pub(in crate::cover) enum Move {
    Try { item: u32, option: u32, left: u32 },
    DeadEnd { item: u32, left: u32, needed: u32 },
    TakeBack { item: u32, option: u32 },
}

/// Visits the covers that have the `givens`, and shows each step to `see`.
pub fn search(
    model: &Model,
    givens: &[u32],
    budget: &Budget,
    stats: &mut Stats,
    see: impl FnMut(Move) -> ControlFlow<()>,
    visit: Visitor,
) -> Result<End, Stop> {
    let mut links = Links::new(model);
    for &given in givens {
        if !links.is_live[given as usize] {
            return Ok(End::Exhausted);
        }
        links.choose(given);
    }
    let mut search = Search { links, levels: Vec::new(), nodes: 0, backtracks: 0, see };
    let flow = search.run(budget, visit);
    stats.add_search(search.nodes, search.backtracks);
    match flow {
        Continue(()) => Ok(End::Exhausted),
        Break(None) => Ok(End::Enough),
        Break(Some(stop)) => Err(stop),
    }
}

struct Search<'a, F> {
    links: Links<'a>,
    levels: Vec<Level>,
    nodes: u64,
    backtracks: u64,
    see: F,
}

struct Level {
    /// The item whose options are tried. Without one, all that are left are.
    item: Option<u32>,
    /// The option at hand, its item, and how many options were hidden before it was chosen.
    tried: Option<(u32, u32, usize)>,
}

impl<F: FnMut(Move) -> ControlFlow<()>> Search<'_, F> {
    fn show(&mut self, step: Move) -> ControlFlow<Option<Stop>> {
        (self.see)(step).map_break(|()| None)
    }

    fn run(&mut self, budget: &Budget, visit: Visitor) -> ControlFlow<Option<Stop>> {
        let model = self.links.model;
        loop {
            // A step on a large model takes long enough for the clock to be read at each.
            let steps = if model.items() > 1024 { 0 } else { 64 * self.nodes };
            budget.poll(steps).map_or_else(|stop| Break(Some(stop)), Continue)?;
            match self.links.rarest() {
                None => {
                    visit(&self.links.chosen).map_break(|()| None)?;
                    // One way to cover the hidden items is enough.
                    while self
                        .levels
                        .last()
                        .and_then(|level| level.item)
                        .is_some_and(|item| model.is_hidden(item))
                    {
                        self.take_back()?;
                        self.levels.pop();
                    }
                    if model.hidden_from.is_none() {
                        self.levels.push(Level { item: None, tried: None });
                    }
                }
                Some(item) if self.links.slack(item) < 0 => {
                    let (left, needed) = (self.links.len[item as usize], self.links.need(item));
                    self.show(Move::DeadEnd { item, left, needed })?;
                }
                item => self.levels.push(Level { item, tried: None }),
            }
            while !self.try_next()? {
                if self.levels.pop().is_none() {
                    return Continue(());
                }
            }
        }
    }

    fn take_back(&mut self) -> ControlFlow<Option<Stop>> {
        let tried = self.levels.last_mut().and_then(|level| level.tried.take());
        let Some((option, item, hidden)) = tried else { return Continue(()) };
        self.links.unchoose(hidden);
        self.links.hide(option);
        self.backtracks += 1;
        self.show(Move::TakeBack { item, option })
    }

    /// Moves the deepest level on to its next option, and says whether it has one.
    fn try_next(&mut self) -> ControlFlow<Option<Stop>, bool> {
        self.take_back()?;
        let (links, Some(level)) = (&mut self.links, self.levels.last_mut()) else {
            return Continue(false);
        };
        let next = match level.item {
            Some(item) => (links.slack(item) >= 0).then(|| (item, links.first(item))),
            None => (0..links.model.options())
                .find(|&option| links.is_live[option as usize])
                .map(|option| (links.model.entries[option][0].item, option)),
        };
        let Some((item, option)) = next else { return Continue(false) };
        let left = links.len[item as usize];
        level.tried = Some((option, item, links.hidden.len()));
        links.choose(option);
        self.nodes += 1;
        self.show(Move::Try { item, option, left })?;
        Continue(true)
    }
}

/// One entry of the matrix, in the circular list of its item. The first nodes head those lists.
#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    option: u32,
    entry: Entry,
}

struct Links<'a> {
    model: &'a Model,
    nodes: Vec<Node>,
    /// The first node of each option, and the end of the last.
    starts: Vec<u32>,
    /// How many options each item has left, and how many chosen ones have it.
    len: Vec<u32>,
    used: Vec<u32>,
    is_live: Vec<bool>,
    hidden: Vec<u32>,
    chosen: Vec<u32>,
}

impl<'a> Links<'a> {
    fn new(model: &'a Model) -> Self {
        let head =
            |item| Node { up: item, down: item, option: 0, entry: Entry { item, colour: 0 } };
        let mut nodes = Vec::from_iter((0..model.items()).map(head));
        let mut starts = vec![model.items()];
        for (option, entries) in (0..).zip(model.entries.iter()) {
            for &entry in entries {
                let (up, node) = (nodes[entry.item as usize].up, nodes.len() as u32);
                nodes.push(Node { up, down: entry.item, option, entry });
                (nodes[up as usize].down, nodes[entry.item as usize].up) = (node, node);
            }
            starts.push(nodes.len() as u32);
        }
        Links {
            model,
            nodes,
            starts,
            len: model.holders.iter().map(|holders| holders.len() as u32).collect(),
            used: vec![0; model.items() as usize],
            is_live: vec![true; model.options() as usize],
            hidden: Vec::new(),
            chosen: Vec::new(),
        }
    }

    /// How many more options an item needs.
    fn need(&self, item: u32) -> u32 {
        self.model.bounds[item as usize].least.saturating_sub(self.used[item as usize])
    }

    fn slack(&self, item: u32) -> i64 {
        i64::from(self.len[item as usize]) - i64::from(self.need(item))
    }

    /// The needy item with the fewest options to spare. Hidden items wait, unless they leave no choice.
    fn rarest(&self) -> Option<u32> {
        let needy = (0..self.model.items()).filter(|&item| self.need(item) > 0);
        needy.min_by_key(|&item| {
            (self.slack(item) > 0 && self.model.is_hidden(item), self.slack(item))
        })
    }

    fn first(&self, item: u32) -> u32 {
        self.nodes[self.nodes[item as usize].down as usize].option
    }

    fn nodes_of(&self, option: u32) -> std::ops::Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }

    fn choose(&mut self, option: u32) {
        self.chosen.push(option);
        self.hide(option);
        for &Entry { item, colour } in &self.model.entries[option] {
            self.used[item as usize] += 1;
            let is_full = self.used[item as usize] == self.model.bounds[item as usize].most;
            let mut next = self.nodes[item as usize].down;
            while is_full && next != item {
                let node = self.nodes[next as usize];
                if colour == 0 || node.entry.colour != colour {
                    self.hide(node.option);
                }
                next = node.down;
            }
        }
    }

    /// Takes the last option back, and restores all but the first `hidden` of the hidden ones.
    fn unchoose(&mut self, hidden: usize) {
        let option = self.chosen.pop().expect("an option is chosen");
        self.model.entries[option].iter().for_each(|entry| self.used[entry.item as usize] -= 1);
        while self.hidden.len() > hidden
            && let Some(option) = self.hidden.pop()
        {
            // The nodes still know their neighbours, which is what makes the links dance.
            for node in self.nodes_of(option) {
                let Node { up, down, entry, .. } = self.nodes[node];
                (self.nodes[up as usize].down, self.nodes[down as usize].up) =
                    (node as u32, node as u32);
                self.len[entry.item as usize] += 1;
            }
            self.is_live[option as usize] = true;
        }
    }

    fn hide(&mut self, option: u32) {
        for node in self.nodes_of(option) {
            let Node { up, down, entry, .. } = self.nodes[node];
            (self.nodes[up as usize].down, self.nodes[down as usize].up) = (down, up);
            self.len[entry.item as usize] -= 1;
        }
        self.is_live[option as usize] = false;
        self.hidden.push(option);
    }
}
