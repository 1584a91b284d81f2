//! Generated puzzles against their parameter: the share that is solvable, and the median time.

use itertools::Itertools;

use super::time_scale::{TimeScale, aside};
use crate::report::comparison::results::Results;
use crate::report::comparison::summary::{self, Group};
use crate::report::figure::{printable, time};
use crate::report::plot::axis::Span;
use crate::report::plot::{LANE, Line, Mark, Plot, Series};

/// Both plots for each model whose parameter varies.
pub(in crate::report::comparison) fn all(results: &Results) -> Vec<Plot> {
    let groups = results.groups();
    let varied = summary::series(&groups).filter(|groups| groups.len() > 1);
    let both = |groups: &[Group]| {
        let (first, last) = (groups[0].origin, groups[groups.len() - 1].origin);
        let (model, parameter) = (printable(&first.model), printable(&first.parameter));
        let sweep =
            Sweep { groups, model, parameter, span: Span { low: first.value, high: last.value } };
        [sweep.share(), sweep.cost(results)]
    };
    varied.flat_map(both).collect_vec()
}

/// The groups of one model, by rising value.
struct Sweep<'a> {
    groups: &'a [Group<'a>],
    model: String,
    parameter: String,
    span: Span,
}

impl Sweep<'_> {
    fn share(&self) -> Plot {
        let mut share = Series::new(&self.model, Some(0), Line::Solid, Mark::Filled);
        let mut bounds = ["if the undecided are all solvable, or none is", ""]
            .map(|name| Series::new(name, None, Line::Dashed, Mark::None));
        for group in self.groups {
            let &Group { origin, puzzles, solvable, impossible, .. } = group;
            let x = self.span.position(origin.value);
            for (bound, most) in bounds.iter_mut().zip([puzzles - impossible, solvable]) {
                bound.add((x, most as f64 / puzzles as f64), String::new());
            }
            let (value, decided) = (origin.value, solvable + impossible);
            let tip = format!("{value} {}: {solvable} of {decided} are solvable", self.parameter);
            match group.share() {
                Some(y) => share.add((x, y), tip),
                None => share.interrupt(),
            }
        }
        let is_open = self.groups.iter().any(|group| group.undecided() > 0);
        Plot {
            heading: format!("Solvable share of {}", self.model),
            caption: "The share of the decided puzzles that have a solution.".to_owned(),
            across: self.span.axis(&self.parameter, ""),
            up: Span { low: 0, high: 100 }.axis("solvable", "%"),
            series: [share].into_iter().chain(bounds.into_iter().filter(|_| is_open)).collect(),
        }
    }

    fn cost(&self, results: &Results) -> Plot {
        let engines = &results.outline.engines;
        let median = |group: &Group, name: &str| group.median_seconds.get(name).copied();
        let medians = self.groups.iter().cartesian_product(engines);
        let medians = medians.map(|(group, engine)| median(group, &engine.name));
        let scale = TimeScale::new(medians, results.conditions.timeout_seconds);
        let series = engines.iter().enumerate().flat_map(|(index, engine)| {
            let name = printable(&engine.name);
            let mut line = Series::new(&name, Some(index), Line::Solid, Mark::Filled);
            let mut stops = Series::new("", Some(index), Line::None, Mark::Cross);
            for group in self.groups {
                let (value, x) = (group.origin.value, self.span.position(group.origin.value));
                let tip = |what: &str| format!("{value} {}, {name}: {what}", self.parameter);
                if let Some(seconds) = median(group, &engine.name) {
                    line.add((x, scale.decades.position(seconds)), tip(&time(seconds)));
                } else {
                    stops.add((x + aside(index, engines.len()), LANE), tip("no median"));
                    line.interrupt();
                }
            }
            [line, stops]
        });
        let stops = " At a cross, half or more had no answer. The dashed line is the time limit.";
        Plot {
            heading: results.heading(&format!("Median cost of {}", self.model)),
            caption: format!("Log scale; lower is faster.{}", scale.limit.map_or("", |_| stops)),
            across: self.span.axis(&self.parameter, ""),
            up: scale.axis("median time"),
            series: scale.guide().into_iter().chain(series).collect(),
        }
    }
}
