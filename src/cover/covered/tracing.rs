//! The steps of Algorithm X in the words of the puzzle.

use std::ops::ControlFlow;

use super::puzzle::Covered;
use crate::cover::native::textbook::{self, Move};
use crate::instance::engines::{Engine, Job, Tracing};
use crate::run::{Caption, CoverCaption, End, Step, Stop, Visitor, Watcher};

impl Tracing for Covered {
    fn trace(&self, job: &mut Job, observer: Watcher, visit: Visitor) -> Result<End, Stop> {
        let (model, mut givens) = (self.afford_model(job.budget)?, self.family.givens());
        if let Some(anchor) = self.family.anchor() {
            for &option in &anchor.options {
                let item = model.entries[option][0].item;
                let (step, caption) = self.tell(Move::Try { item, option, left: 1 });
                let text = format!("fix {}, as {}", self.phrase(option, item), anchor.reason);
                let caption = Caption::Cover(CoverCaption { text, ..caption });
                if observer(step, Some(caption)).is_break() {
                    return Ok(End::Enough);
                }
            }
            givens.extend(anchor.options);
        }
        let see = |step| -> ControlFlow<()> {
            let (step, caption) = self.tell(step);
            observer(step, Some(Caption::Cover(caption)))
        };
        let mut solution = Vec::new();
        textbook::search(model, &givens, job.budget, &mut job.stats, see, &mut |cover| {
            self.assemble(model, cover, &mut solution);
            visit(&solution)
        })
    }

    fn strategy(&self, _: &Engine) -> String {
        "Algorithm X: take the item with the fewest options left, and try those in order."
            .to_owned()
    }
}

impl Covered {
    /// An option in a sentence. One without a part is known by its last item.
    fn phrase(&self, option: u32, item: u32) -> String {
        let model = self.model();
        let last = model.entries[option].last().map_or(item, |entry| entry.item);
        let other = || {
            format!(
                "one {} for the {}",
                model.name(last),
                model.name(model.entries[option][0].item)
            )
        };
        model.part(option).map_or_else(other, |part| self.family.phrase(part))
    }

    fn tell(&self, step: Move) -> (Step, CoverCaption) {
        let model = self.model();
        let (Move::Try { item, .. } | Move::DeadEnd { item, .. } | Move::TakeBack { item, .. }) =
            step;
        let name = model.name(item);
        let (step, option, text) = match step {
            Move::Try { option, left, .. } => {
                let phrase = self.phrase(option, item);
                let text = match left {
                    1 => format!("take {phrase}: the only option left for the {name}"),
                    _ => format!("try {phrase}: one of {left} options for the {name}"),
                };
                (
                    Step::Visit { place: option, forced: left == 1, onward: Vec::new() },
                    Some(option),
                    text,
                )
            }
            Move::DeadEnd { left, needed, .. } => {
                let text = match left {
                    0 => format!("dead end: no option is left for the {name}"),
                    _ => {
                        format!("dead end: the {name} needs {needed} more options, and has {left}")
                    }
                };
                (
                    Step::DeadEnd { place: item, reason: "an item has too few options left" },
                    None,
                    text,
                )
            }
            Move::TakeBack { option, .. } => (
                Step::Leave { place: option },
                Some(option),
                format!("step back: remove {}", self.phrase(option, item)),
            ),
        };
        let option = option.filter(|&option| option < model.parts());
        let option = option.map(|option| (option, self.variable_name(option)));
        (step, CoverCaption { text, item: name, place: model.place(item), option })
    }
}
