//! The puzzle that the page has set, and what the page can offer for it.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use puzzlelab::engine::{Engine, Task};
use puzzlelab::families;
use puzzlelab::format::decode_text;
use puzzlelab::instance::{Files, Instance, Kind, PuzzleOption};
use puzzlelab::report::BoardView;
use puzzlelab::sat::{self, Encoding};
use serde::Deserialize;
use serde_json::{Value, json};

/// The words of a puzzle, with the text of each file that they name.
#[derive(Deserialize)]
pub struct Setup {
    kind: String,
    spec: String,
    options: Vec<(String, String)>,
    files: HashMap<String, String>,
}

/// The files of a [`Setup`], and what their readers had to say.
pub struct Folder<'a> {
    files: &'a HashMap<String, String>,
    notes: Vec<String>,
}

impl Files for Folder<'_> {
    type Error = anyhow::Error;

    fn exists(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    fn name(&self, path: &str) -> String {
        path.to_owned()
    }

    fn read(&mut self, path: &str) -> Result<String> {
        let text = self.files.get(path).with_context(|| format!("open the file {path} first"))?;
        plain(text.clone()).with_context(|| format!("cannot read {path}"))
    }

    fn note(&mut self, path: &str, note: &str) {
        self.notes.push(format!("{path}: {note}"));
    }
}

/// Typed or pasted text, as it would come from a file.
pub fn plain(text: String) -> Result<String> {
    Ok(decode_text(text.into_bytes())?)
}

/// The registry.
pub fn kinds() -> Value {
    let option = |option: &PuzzleOption| {
        let PuzzleOption { name, value, keywords, help, .. } = option;
        json!({"name": name, "value": value, "keywords": keywords, "help": help})
    };
    let kind = |kind: &Kind| {
        let options = Vec::from_iter(kind.options.iter().map(option));
        json!({"name": kind.name, "about": kind.about, "sizeHelp": kind.size_help, "options": options})
    };
    families::kinds().map(kind).collect()
}

impl Setup {
    pub fn kind(&self) -> Result<&'static Kind> {
        families::kind(&self.kind).with_context(|| format!("there is no puzzle {:?}", self.kind))
    }

    pub fn options(&self) -> Vec<(&str, &str)> {
        self.options.iter().map(|(name, value)| (&**name, &**value)).collect()
    }

    pub fn folder(&self) -> Folder<'_> {
        Folder { files: &self.files, notes: Vec::new() }
    }

    pub fn build(&self) -> Result<Arc<dyn Instance>> {
        self.kind()?.build(&self.spec, &self.options(), &mut self.folder())
    }

    pub fn describe(&self) -> Result<Value> {
        let (kind, mut folder) = (self.kind()?, self.folder());
        let puzzle = &*kind.build(&self.spec, &self.options(), &mut folder)?;
        let board = BoardView::of(puzzle).map_or_else(Value::from, |board| {
            json!({"viewBox": board.view_box(), "markup": board.unsolved(), "spots": board.spots()})
        });
        let own = kind.own_encodings.iter().map(|&(name, _)| name.to_owned());
        let encodings = Encoding::ALL.iter().map(Encoding::to_string).chain(own);
        let by_encoding = encodings.filter_map(|name| format!("sat:{name}").parse().ok());
        let engines = Vec::from_iter(Engine::all().into_iter().chain(by_encoding));
        let able = |task| {
            let able = engines.iter().filter(|e| e.supports_instance(puzzle, task, false).is_ok());
            Vec::from_iter(able.map(Engine::to_string))
        };
        Ok(json!({
            "words": puzzle.to_string(),
            "title": puzzle.title(),
            "notes": folder.notes,
            "board": board,
            "engines": {"solve": able(Task::Solve), "list": able(Task::List), "count": able(Task::Count)},
            "encodings": sat::export_encodings(puzzle),
            "hasClasses": Engine::Auto.supports_instance(puzzle, Task::List, true).is_ok(),
        }))
    }
}
