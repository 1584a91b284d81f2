//! The file is the model already.

use super::puzzle::Matrix;
use crate::cover::{Builder, Demand, Model, Part, Translation, Variables};

impl Translation for Matrix {
    fn model(&self) -> Model {
        let (mut model, mut first) = (Builder::default(), 0);
        let primaries = self
            .bounds
            .chunk_by(|a, b| a == b)
            .map(|run| (Demand::Between(run[0].0, run[0].1), run.len()));
        for (demand, count) in
            primaries.chain([(Demand::AtMostOne, self.items.len() - self.bounds.len())])
        {
            let names = self.items.clone();
            let kind = if demand == Demand::AtMostOne {
                "option or colour for a secondary item"
            } else {
                "option for a primary item"
            };
            model.items(demand, kind, count as u32, move |at| {
                format!("use of {}", names[first + at as usize])
            });
            first += count;
        }
        for (number, option) in
            (0..).zip(&self.options).filter(|(_, option)| self.is_usable(option))
        {
            model.coloured_option(0, &[number], option.iter().copied());
        }
        model.finish()
    }

    fn entries(&self) -> u64 {
        self.options.iter().map(|option| option.len() as u64).sum()
    }

    fn is_set(&self) -> bool {
        true
    }

    fn phrase(&self, part: Part) -> String {
        format!("option {} ({})", part.places[0] + 1, self.option_text(part.places[0] as usize))
    }

    fn variables(&self) -> Variables {
        ("option(NUMBER)", &[&["row-1"]])
    }

    fn arguments(&self, part: Part) -> String {
        (part.places[0] + 1).to_string()
    }

    fn fields(&self, part: Part) -> Vec<(&'static str, u32)> {
        vec![("row", part.places[0] + 1)]
    }
}
