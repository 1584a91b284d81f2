//! Each k stands twice, with k items between.

use std::ops::ControlFlow::{self, Continue};

use super::puzzle::Langford;
use crate::instance::check::{Check, Marks, Report, misfit};
use crate::instance::fault::Fault;

impl Check for Langford {
    fn check(&self, items: &[u32], seen: &mut Marks, report: Report) -> ControlFlow<()> {
        if let Some(fault) = misfit(self, items, "items") {
            return report(fault);
        }
        // If each number's first place has a partner, the pairs fill the sequence just where all N occur.
        seen.reset(self.0 as usize);
        for (at, &item) in items.iter().enumerate() {
            let (k, partner) = (item + 1, at + item as usize + 2);
            if seen.insert(item as usize) && items.get(partner) != Some(&item) {
                let (at, partner) = (at + 1, partner + 1);
                report(Fault::Other(format!(
                    "the {k} at position {at} has no partner at position {partner}"
                )))?;
            }
        }
        for missing in (0..self.0).filter(|&item| !seen.contains(item as usize)) {
            report(Fault::Other(format!("it has no {}", missing + 1)))?;
        }
        Continue(())
    }
}
