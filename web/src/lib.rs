//! The library for the page's worker. A request and its reply are JSON, as `page/protocol.ts` describes.

mod check;
mod dimacs;
mod host;
mod puzzle;
mod race;
mod solve;
mod watch;

use anyhow::Result;
use puzzlelab::format::read_text;
use puzzlelab::puzzle::ByteSize;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use puzzle::Setup;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Request {
    Kinds,
    Describe { puzzle: Setup },
    Solve(solve::Search),
    Count(solve::Search),
    List(solve::List),
    Race(race::Race),
    Watch(watch::Watch),
    Export(dimacs::Formula),
    Map(dimacs::Formula),
    Decode(dimacs::Decode),
    Audit(check::Audit),
    Verify(check::Verify),
}

fn answer(request: &str) -> Result<String> {
    let reply = match serde_json::from_str(request)? {
        Request::Kinds => puzzle::kinds(),
        Request::Describe { puzzle } => puzzle.describe()?,
        Request::Solve(search) => search.solve()?,
        Request::Count(search) => search.count()?,
        Request::List(list) => list.run()?,
        Request::Race(race) => race.run()?,
        Request::Watch(watch) => return watch.run(),
        Request::Export(formula) => formula.export()?.into(),
        Request::Map(formula) => return formula.map(),
        Request::Decode(decode) => decode.run()?,
        Request::Audit(audit) => audit.run()?,
        Request::Verify(verify) => verify.run()?,
    };
    Ok(reply.to_string())
}

/// Carries out a request. Bad input is an exception with its cause.
#[wasm_bindgen]
pub fn ask(request: &str) -> Result<String, JsError> {
    answer(request).map_err(|error| JsError::new(&format!("{error:#}")))
}

/// The text of a file, unpacked and decoded as the command does it.
#[wasm_bindgen]
pub fn read(bytes: Vec<u8>) -> Result<String, JsError> {
    // The limit of `page/parts/files.ts` holds after unpacking too.
    Ok(read_text(&*bytes, None, ByteSize(64 << 20))?)
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
}
