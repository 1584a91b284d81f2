//! The rules of the layout. Each returns its offenders, one a line.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use itertools::Itertools;

use super::modules::{self, Sources, Tree};
use super::resolve::{Reference, references};

/// Rows of paths below `src`, from the bottom up. A file belongs to the longest path that fits it.
pub type Layers<'a> = &'a [&'a [&'a str]];

const MOST_FILES_IN_A_FOLDER: usize = 14;
const MOST_FILES_THAT_MATCH_ON_PUZZLE: usize = 2;
const INDEPENDENT_PARTS: [&str; 4] = ["rules", "native", "sat", "model"];

pub struct Project {
    files: Vec<String>,
    tree: Tree,
    references: BTreeSet<Reference>,
}

impl Project {
    /// Takes every file below `src`. Only the text of the Rust files matters.
    pub fn new(mut sources: Sources) -> Self {
        let files = sources.keys().cloned().collect();
        sources.retain(|file, _| file.ends_with(".rs"));
        let tree = modules::parse(&sources);
        Project { files, references: references(&tree), tree }
    }

    pub fn blind_spots(&self) -> Vec<String> {
        self.tree.blind_spots.clone()
    }

    /// The top-level modules that `layers` lacks.
    pub fn unknown_modules(&self, layers: Layers) -> Vec<String> {
        let names = self.tree.modules.keys().filter_map(|path| path.get(1)).dedup();
        names.filter(|name| !layers.concat().contains(&name.as_str())).cloned().collect()
    }

    /// References to a higher row, also those that only pass through a re-export there.
    pub fn upward_references(&self, layers: Layers) -> Vec<String> {
        let row = |file: &str| {
            let rows = (0..)
                .zip(layers)
                .flat_map(|(row, paths)| paths.iter().map(move |path| (path, row)));
            let fitting = rows.filter(|(path, _)| parts(file).starts_with(&parts(path)));
            fitting.max_by_key(|(path, _)| path.len()).map_or(usize::MAX, |(_, row)| row)
        };
        describe(self.references.iter().filter(|r| row(&r.from) < row(&r.to)))
    }

    /// The shortest circle through each file that is on one.
    pub fn circles(&self) -> Vec<String> {
        let circles =
            self.files.iter().filter_map(|file| self.chain(file, |_| true, |to| to == file));
        let distinct =
            circles.unique_by(|circle| circle.iter().map(|r| &r.to).sorted().collect_vec());
        distinct.map(|circle| describe_chain(&circle)).collect()
    }

    /// Uses between `rules`, `native`, `sat` and `model` of a family, also by way of the family's other
    /// files. The shared exact cover is part of every model.
    pub fn entangled_parts(&self) -> Vec<String> {
        let part = |file: &str| {
            let part = parts(file).get(2).copied().filter(|_| family(file).is_some())?;
            INDEPENDENT_PARTS.iter().position(|&name| name == part)
        };
        let offence = |file: &String| {
            let (own, is_kin) = (part(file)?, |other: &str| family(other) == family(file));
            let is_shared = |other: &str| is_kin(other) && part(other).is_none();
            let is_other = |to: &str| match to.starts_with("cover/") {
                true => INDEPENDENT_PARTS[own] != "model",
                false => is_kin(to) && part(to).is_some_and(|part| part != own),
            };
            self.chain(file, is_shared, is_other)
        };
        self.files.iter().filter_map(offence).map(|chain| describe_chain(&chain)).collect()
    }

    pub fn references_between_families(&self) -> Vec<String> {
        let crosses =
            |r: &&Reference| family(&r.from).zip(family(&r.to)).is_some_and(|(a, b)| a != b);
        describe(self.references.iter().filter(crosses))
    }

    pub fn crowded_folders(&self) -> Vec<String> {
        let folders =
            self.files.iter().map(|file| file.rsplit_once('/').map_or("", |split| split.0));
        let crowded = folders.counts().into_iter().filter(|&(_, n)| n > MOST_FILES_IN_A_FOLDER);
        crowded.map(|(folder, files)| format!("src/{folder} has {files} files")).sorted().collect()
    }

    /// The files outside the families' folders that name a variant of `Puzzle`, if they are too many.
    pub fn matches_on_puzzle(&self) -> Vec<String> {
        let is_variant = |item: &[String]| matches!(item, [name, variant, ..] if name == "Puzzle" && ["Queens", "Tour", "*"].contains(&variant.as_str()));
        let elsewhere = self.references.iter().filter(|r| is_variant(&r.item)).map(|r| &r.from);
        // The file that defines `Puzzle` has no reference to itself.
        let at_home = self.tree.modules.values().filter(|module| {
            let imports = module.imports.iter().map(|import| &import.path);
            imports.chain(&module.mentions).any(|path| path.windows(2).any(is_variant))
        });
        let files = elsewhere.chain(at_home.map(|module| &module.file));
        let files =
            files.filter(|file| family(file).is_none()).cloned().sorted().dedup().collect_vec();
        if files.len() > MOST_FILES_THAT_MATCH_ON_PUZZLE { files } else { Vec::new() }
    }

    /// The shortest chain of uses from `start` to a goal, through files that it may pass.
    fn chain(
        &self,
        start: &str,
        may_pass: impl Fn(&str) -> bool,
        is_goal: impl Fn(&str) -> bool,
    ) -> Option<Vec<&Reference>> {
        let uses_of = |file: &str| {
            let first = Reference {
                from: file.to_owned(),
                to: String::new(),
                item: Vec::new(),
                is_use: false,
            };
            let own = self.references.range(first..).take_while(|r| r.from == file);
            own.filter(|r| r.is_use).collect_vec()
        };
        let mut chains: VecDeque<_> = uses_of(start).into_iter().map(|first| vec![first]).collect();
        let mut seen = BTreeSet::new();
        while let Some(chain) = chains.pop_front() {
            let last = &chain[chain.len() - 1].to;
            if is_goal(last) {
                return Some(chain);
            } else if may_pass(last) && seen.insert(last) {
                chains.extend(uses_of(last).into_iter().map(|next| [&chain[..], &[next]].concat()));
            }
        }
        None
    }
}

fn parts(file: &str) -> Vec<&str> {
    file.trim_end_matches(".rs").split('/').collect()
}

/// The family in whose folder the file lies.
fn family(file: &str) -> Option<&str> {
    Some(file.strip_prefix("families/")?.split_once('/')?.0)
}

/// A line for each pair of files.
fn describe<'a>(references: impl Iterator<Item = &'a Reference>) -> Vec<String> {
    let mut items = BTreeMap::<_, BTreeSet<&String>>::new();
    for Reference { from, to, item, .. } in references {
        items.entry((from, to)).or_default().insert(&item[0]);
    }
    let lines = items.into_iter();
    lines
        .map(|((from, to), items)| format!("{from} -> {to} ({})", items.iter().join(", ")))
        .collect()
}

fn describe_chain(chain: &[&Reference]) -> String {
    let steps = chain.iter().map(|r| format!(" -> {} ({})", r.to, r.item[0]));
    chain[0].from.clone() + &steps.collect::<String>()
}
