//! Each primary item is covered within its bounds, and the options agree on each secondary one.

use std::ops::ControlFlow::{self, Continue};

use itertools::Itertools;

use super::puzzle::Matrix;
use crate::board::quoted;
use crate::instance::check::{Check, Marks, Report};
use crate::instance::fault::Fault;

impl Check for Matrix {
    fn check(&self, options: &[u32], _: &mut Marks, report: Report) -> ControlFlow<()> {
        let mut fault = |text| report(Fault::Other(text));
        if let Some((a, &b)) = options.iter().tuple_windows().find(|(a, b)| a >= b) {
            return fault(format!(
                "option {} is {}",
                u64::from(b) + 1,
                if *a == b { "there twice" } else { "out of order" }
            ));
        }
        // How often each item is covered, and the first option with its colour.
        let mut uses = vec![(0, None); self.items.len()];
        for (&option, number) in options.iter().map(|option| (option, u64::from(*option) + 1)) {
            let Some(entries) =
                self.options.get(option as usize).filter(|entries| self.is_usable(entries))
            else {
                return fault(format!("there is no option {number} with a primary item"));
            };
            for &(item, colour) in entries {
                let (count, first) = &mut uses[item as usize];
                *count += 1;
                let &mut (other, first_colour) = first.get_or_insert((number, colour));
                if item as usize >= self.bounds.len()
                    && *count > 1
                    && (colour.is_none() || colour != first_colour)
                {
                    fault(format!(
                        "options {other} and {number} clash on {}",
                        quoted(&self.items[item as usize])
                    ))?;
                }
            }
        }
        for ((name, &(least, most)), &(count, _)) in self.items.iter().zip(&self.bounds).zip(&uses)
        {
            if !(least..=most).contains(&count) {
                let wanted =
                    if least == most { most.to_string() } else { format!("{least} to {most}") };
                fault(format!(
                    "{count} of its options cover {}, instead of {wanted}",
                    quoted(name)
                ))?;
            }
        }
        Continue(())
    }
}
