//! The arguments that describe a puzzle. Their names and their help come from the registry.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Parser};
use itertools::Itertools;

use super::exit::{complaint, tell};
use super::input;
use crate::families;
use crate::format::MAX_PUZZLE_FILE;
use crate::instance::words::Terms;
use crate::instance::{Files, Instance, Kind, PuzzleOption};

/// One puzzle.
#[derive(Args, Clone, Debug)]
pub struct PuzzleArgs {
    /// The kind of puzzle
    #[arg(ignore_case = true, value_parser = kind_parser())]
    kind: &'static Kind,
    #[arg(value_name = "SIZE|FILE", allow_negative_numbers = true, help = spec_help())]
    spec: String,
    #[command(flatten)]
    options: PuzzleOptions,
}

impl PuzzleArgs {
    pub fn build(&self) -> Result<Arc<dyn Instance>> {
        self.kind.build(&self.spec, &self.options.given(), &mut Inputs)
    }

    /// The puzzles, where a file may hold several.
    pub fn build_all(&self) -> Result<Vec<Arc<dyn Instance>>> {
        self.kind.build_all(&self.spec, &self.options.given(), &mut Inputs)
    }

    /// The puzzle of each size, if the words give a range of them.
    pub fn build_range(&self) -> Result<Option<Terms>> {
        self.kind.build_range(&self.spec, &self.options.given(), &mut Inputs)
    }
}

/// The words for puzzles of one kind, without a command.
#[derive(Parser, Debug)]
#[command(no_binary_name = true, disable_help_flag = true)]
pub struct PuzzleWords {
    /// The kind of puzzle.
    #[arg(ignore_case = true, value_parser = kind_parser())]
    pub kind: &'static Kind,
    /// Sizes, ranges and files. There is at least one.
    #[arg(value_name = "SIZE|FILE", required = true, allow_negative_numbers = true)]
    pub specs: Vec<String>,
    #[command(flatten)]
    options: PuzzleOptions,
}

impl PuzzleWords {
    /// Reads the words as the command line does, or says what is wrong with them.
    pub fn read(words: &[String]) -> Result<Self, String> {
        let cause = |error| complaint(&error).trim_start_matches("error: ").to_owned();
        PuzzleWords::try_parse_from(words).map_err(cause)
    }

    /// The options, as [`Kind::build`] takes them.
    pub fn options(&self) -> Vec<(&str, &str)> {
        self.options.given()
    }
}

/// Reads the name of a kind, in any letter case.
pub fn kind_parser() -> impl TypedValueParser<Value = &'static Kind> {
    parser_of_kinds(|_| true)
}

/// As [`kind_parser`], for a command that takes only some kinds.
pub fn parser_of_kinds(takes: fn(&Kind) -> bool) -> impl TypedValueParser<Value = &'static Kind> {
    let names = families::kinds()
        .filter(|kind| takes(kind))
        .map(|kind| PossibleValue::new(kind.name).aliases(kind.alias).help(kind.about));
    PossibleValuesParser::new(names)
        .try_map(|name| families::kind(&name.to_ascii_lowercase()).ok_or("no such kind"))
}

fn spec_help() -> String {
    let sizes = families::kinds().filter_map(|kind| kind.size_help).format(", ");
    format!("{sizes}, or a file (- is standard input)")
}

/// Everything about a puzzle but its kind and its size or file: each option's name with its value.
#[derive(Clone, Debug)]
pub struct PuzzleOptions(Vec<(&'static str, String)>);

impl PuzzleOptions {
    pub fn given(&self) -> Vec<(&str, &str)> {
        self.0.iter().map(|(name, value)| (*name, value.as_str())).collect()
    }

    fn known() -> impl Iterator<Item = &'static PuzzleOption> {
        families::kinds().flat_map(|kind| kind.options).unique_by(|option| option.name)
    }
}

/// The help of an option, and what other kinds that share it say.
fn help(option: &PuzzleOption) -> String {
    let others = families::kinds().filter_map(|kind| {
        let twin = kind.options.iter().find(|twin| twin.name == option.name)?;
        (twin.heading != option.heading).then(|| format!("; for {}, {}", kind.name, twin.help))
    });
    format!("{}{}", option.help, others.format(""))
}

impl Args for PuzzleOptions {
    fn augment_args(command: Command) -> Command {
        command.args(PuzzleOptions::known().map(|option| {
            let &PuzzleOption { name, alias, value, is_list, heading, .. } = option;
            let arg =
                Arg::new(name).long(name).aliases(alias).help(help(option)).help_heading(heading);
            match value {
                Some(value) if is_list => arg.value_name(value).action(ArgAction::Append),
                Some(value) => arg.value_name(value),
                None => arg.action(ArgAction::SetTrue),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        PuzzleOptions::augment_args(command)
    }
}

impl FromArgMatches for PuzzleOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for &PuzzleOption { name, value, .. } in PuzzleOptions::known() {
            if value.is_some() {
                let values = matches.get_many::<String>(name).into_iter().flatten();
                given.extend(values.map(|value| (name, value.clone())));
            } else if matches.get_flag(name) {
                given.push((name, String::new()));
            }
        }
        Ok(PuzzleOptions(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        PuzzleOptions::from_arg_matches(matches).map(|options| *self = options)
    }
}

/// Puzzle files on the disk, and standard input.
pub struct Inputs;

impl Files for Inputs {
    type Error = anyhow::Error;

    fn exists(&self, path: &str) -> bool {
        input::is_stdin(Path::new(path)) || Path::new(path).exists()
    }

    fn name(&self, path: &str) -> String {
        input::name(Path::new(path))
    }

    fn read(&mut self, path: &str) -> Result<String> {
        input::read(Path::new(path), MAX_PUZZLE_FILE)
    }

    /// Notes are warnings, so `--quiet` does not hide them.
    fn note(&mut self, path: &str, note: &str) {
        tell(format_args!("note: {}: {note}", self.name(path)));
    }
}
