//! The settings on which the rows of a comparison depend.

use std::collections::BTreeMap;
use std::fmt::Display;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::board::quoted;

/// The settings of a comparison, by name. Rows that were made under another protocol are never mixed in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Protocol(BTreeMap<String, String>);

impl Protocol {
    /// These and one more. An empty value is the same as none, so a later release can add settings.
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        let value = value.to_string();
        if !value.is_empty() {
            self.0.insert(name.to_owned(), value);
        }
        self
    }

    pub(crate) fn with_flag(self, name: &str, is_on: bool) -> Self {
        self.with(name, if is_on { "on" } else { "" })
    }

    /// Each setting that differs, as in `--timeout '10', not '5'`.
    pub(crate) fn difference(&self, other: &Protocol) -> String {
        let names = self.0.keys().merge(other.0.keys()).dedup();
        let pairs = names.map(|name| (name, [self, other].map(|protocol| protocol.0.get(name))));
        let shown = |value: Option<&String>| value.map_or("unset".to_owned(), |text| quoted(text));
        pairs
            .filter(|(_, [mine, theirs])| mine != theirs)
            .map(|(name, [mine, theirs])| {
                format!("{} {}, not {}", name.escape_debug(), shown(mine), shown(theirs))
            })
            .join(", and ")
    }
}
