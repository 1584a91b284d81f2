//! The variables that formulas for tours use: one for each step and place, each arc, or each edge.

mod moves;
mod places;
mod steps;

use std::rc::Rc;

use moves::Moves;
use places::Places;
use steps::Steps;

use super::puzzle::Tour;
use crate::instance::vocabulary::{Vocabularies, Vocabulary};
use crate::run::{Budget, Stop};

impl Vocabularies for Tour {
    fn vocabularies(&self, budget: &Budget) -> Result<Vec<Box<dyn Vocabulary + '_>>, Stop> {
        let places = Rc::new(Places::new(self, budget)?);
        let mut all: Vec<Box<dyn Vocabulary>> = vec![Box::new(Steps(places.clone()))];
        // Moves alone do not say which place has which number, or where a lone place is.
        if !self.rules().magic && self.length() > 1 {
            all.push(Box::new(Moves::new(places.clone(), true)));
            all.push(Box::new(Moves::new(places, false)));
        }
        Ok(all)
    }
}
