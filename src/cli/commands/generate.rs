//! `generate`: seeded random puzzles. The kinds and their models come from the registry.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use itertools::Itertools;

use crate::cli::claims;
use crate::cli::exit::Exit;
use crate::cli::output::OutputArgs;
use crate::cli::puzzle::parser_of_kinds;
use crate::cli::session::LimitArgs;
use crate::families;
use crate::instance::Kind;
use crate::lab::generate::{Model, Set};

const EXAMPLES: &str = "\
Examples:
  puzzlelab generate queens 16 --diagonals 6..22 --count 50 -o study
  puzzlelab generate cnf 50 --clauses 150..275 --step 5 --count 100 --seed 7 -o formulas
  puzzlelab generate tour 8x8 --holes 4 | puzzlelab solve tour -";

/// Write seeded random puzzles
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// The kind of puzzle
    #[arg(ignore_case = true, value_parser = parser_of_kinds(|kind| !kind.generators.is_empty()))]
    kind: &'static Kind,
    /// N, or WxH for a board
    #[arg(allow_negative_numbers = true)]
    size: String,
    /// How far apart the values of K in a range are
    #[arg(long, value_name = "D", default_value = "1", value_parser = positive)]
    step: NonZeroU32,
    /// How many puzzles to make for each K
    #[arg(long, value_name = "C", default_value = "1", value_parser = positive)]
    count: NonZeroU32,
    /// The number of the first of them
    #[arg(long, value_name = "I", default_value = "1", value_parser = positive)]
    first: NonZeroU32,
    /// The seed. With it, each puzzle is the same on every platform
    #[arg(long, value_name = "S", default_value_t)]
    seed: u64,
    /// Write a file for each puzzle into this folder [default: one puzzle to standard output]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Show no summary or progress
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    parameters: Parameters,
}

fn positive(text: &str) -> Result<NonZeroU32, String> {
    text.parse().map_err(|_| "use a whole number from 1".to_owned())
}

impl Generate {
    pub fn run(self) -> Result<Exit> {
        let [(parameter, values)] = &self.parameters.0[..] else {
            let options = self.kind.generators.iter().map(|g| format!("--{} K", g.parameter));
            bail!("generate {} takes one model: {}", self.kind.name, options.format(" or "));
        };
        let model = Model::new(self.kind, &self.size, parameter, self.seed)?;
        let numbers = self.first.get()..=self.first.get().saturating_add(self.count.get() - 1);
        let set = Set::new(model.clone(), values, self.step, numbers)?;
        let members = set.members();
        let total = members.len();
        let Some(folder) = self.output.filter(|path| path != Path::new("-")) else {
            let [(value, number)] = members[..] else {
                bail!(
                    "these are {total} puzzles, and each needs a file: name a folder with -o DIR"
                );
            };
            let (text, mut output) = (model.text(value, number)?, OutputArgs::default().open()?);
            output.write(|out| out.write_all(text.as_bytes()))?;
            output.finish()?;
            return Ok(Exit::Done);
        };
        let mut session = LimitArgs { quiet: self.quiet, ..LimitArgs::default() }.start();
        let written = set.save(&folder, &session.budget)?;
        let (files, folder) = (if written == 1 { "file" } else { "files" }, claims::shown(&folder));
        match total - written {
            0 => session.note(format_args!("wrote {written} {files} to {folder}")),
            old => session
                .note(format_args!("wrote {written} {files} to {folder}, which had {old} already")),
        }
        Ok(Exit::Done)
    }
}

/// The options that choose a model: the name of each that was given, with its K.
struct Parameters(Vec<(&'static str, String)>);

impl Parameters {
    fn names() -> impl Iterator<Item = &'static str> {
        families::kinds().flat_map(|kind| kind.generators).map(|g| g.parameter).unique()
    }

    /// What each kind that has the option says of it.
    fn help(name: &str) -> String {
        let helps = families::kinds().filter_map(|kind| {
            let generator = kind.generators.iter().find(|generator| generator.parameter == name)?;
            Some(format!("For {}: {}", kind.name, generator.help))
        });
        helps.format(". ").to_string()
    }
}

impl Args for Parameters {
    fn augment_args(command: Command) -> Command {
        command.args(Parameters::names().map(|name| {
            let arg = Arg::new(name).long(name).value_name("K").allow_negative_numbers(true);
            arg.help(Parameters::help(name))
                .help_heading("Models (K may be a range, such as 6..22)")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Parameters::augment_args(command)
    }
}

impl FromArgMatches for Parameters {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name| Some((name, matches.get_one::<String>(name)?.clone()));
        Ok(Parameters(Parameters::names().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Parameters::from_arg_matches(matches).map(|parameters| *self = parameters)
    }
}
