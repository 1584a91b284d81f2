//! Why the SAT side could not do its work.

use std::io;

use super::encoding::Encoding;
use crate::board::quoted;
use crate::run::Stop;

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// A failure, or a limit that was reached.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("stopped")]
    Stopped(#[from] Stop),
    #[error(
        "unknown encoding {}: use pairwise, sequential, commander or product for queens and exact covers, \
         position, counter, edges or arcs for tours, and clauses for a CNF file",
        quoted(.0)
    )]
    UnknownEncoding(String),
    #[error(
        "no solver follows '@': use varisat, cadical, minisat, glucose, picosat, cryptominisat5, clasp \
         or a program's path"
    )]
    NoSolver,
    #[error(
        "this build has no CaDiCaL: with a C++ compiler, run 'cargo install --locked --path . --features \
         cadical' in a clone, or use sat@cadical for an installed one"
    )]
    NoCadical,
    #[error("{}", unfit(encoding.name(), obstacle, able))]
    Unfit { encoding: Encoding, obstacle: &'static str, able: String },
    #[error(
        "encoding 'edges' is not self-contained, as it adds cut clauses while it solves: export \
         'counter', or use solve --engine sat --certificate DIR for the final formula of a refutation"
    )]
    NotSelfContained,
    #[error("{}", too_large(encoding.name(), variables, clauses, limit, advice))]
    TooLarge {
        encoding: Encoding,
        variables: String,
        clauses: String,
        limit: String,
        advice: String,
    },
    /// As the three above, for an encoding that is no [`Encoding`].
    #[error("{0}")]
    Refused(String),
    #[error("solver {} {problem}", quoted(.solver))]
    Solver { solver: String, problem: String },
    #[error("line {line}: {problem}")]
    Malformed { line: u64, problem: String },
    #[error("the model that ends on line {line} is no solution: {fault}")]
    NoSolution { line: u64, fault: String },
    #[error("{0}")]
    Unusable(String),
    #[error("the certificate does not hold: {0}")]
    Rejected(String),
    #[error("{doing}")]
    Io { doing: String, source: io::Error },
}

fn unfit(encoding: &str, obstacle: &str, able: &str) -> String {
    format!("encoding '{encoding}' {obstacle}: use {able}")
}

fn too_large(encoding: &str, variables: &str, clauses: &str, limit: &str, advice: &str) -> String {
    format!(
        "the '{encoding}' formula would have about {variables} variables and {clauses} clauses, \
         which is too large (the limit is {limit} clauses): {advice}"
    )
}

impl Error {
    pub(crate) fn unfit(name: &str, obstacle: &'static str, able: String) -> Error {
        match Encoding::named(name) {
            Some(encoding) => Error::Unfit { encoding, obstacle, able },
            None => Error::Refused(unfit(name, obstacle, &able)),
        }
    }

    pub(crate) fn not_self_contained(name: &str, instead: &str) -> Error {
        match Encoding::named(name) {
            Some(_) => Error::NotSelfContained,
            None => Error::unfit(name, "is not self-contained", instead.to_owned()),
        }
    }

    pub(crate) fn too_large(name: &str, sizes: [String; 3], advice: String) -> Error {
        let [variables, clauses, limit] = sizes;
        match Encoding::named(name) {
            Some(encoding) => Error::TooLarge { encoding, variables, clauses, limit, advice },
            None => Error::Refused(too_large(name, &variables, &clauses, &limit, &advice)),
        }
    }

    /// For `map_err`: a problem with one line of a file.
    pub(crate) fn at<P: ToString>(line: u64) -> impl FnOnce(P) -> Error {
        move |problem| Error::Malformed { line, problem: problem.to_string() }
    }

    /// For `map_err`: an I/O error, with what was being done.
    pub(crate) fn io(doing: impl ToString) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Io { doing: doing.to_string(), source }
    }
}
