//! One search as the script takes it.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use itertools::Itertools;
use serde::Serialize;

use super::formula::Formula;
use super::frame::Frame;
use crate::format::svg::scene::{Animation, Point, Scene, group};
use crate::report::page::view_box;

#[derive(Serialize)]
pub(super) struct Film<'a> {
    pub engine: &'a str,
    /// How the engine chooses.
    pub rule: String,
    pub board: Board,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<Solving<'a>>,
    /// Each different step, once.
    pub frames: Vec<&'a Frame>,
    /// The search, as indices into `frames`.
    pub steps: Vec<usize>,
    pub outcome: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<String>,
    /// What is said after the last step.
    pub ending: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    Solved,
    Impossible,
    Stopped,
    Cut,
}

/// A solver and its formula.
#[derive(Serialize)]
pub(super) struct Solving<'a> {
    pub learns: bool,
    #[serde(flatten)]
    pub formula: &'a Formula,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Board {
    view_box: String,
    markup: String,
    #[serde(flatten)]
    animation: Animation,
    #[serde(skip_serializing_if = "Option::is_none")]
    hub: Option<Point>,
    /// The overlay of each option that the search takes.
    shapes: BTreeMap<u32, String>,
}

impl Board {
    pub fn new(scene: &dyn Scene, is_for_solver: bool, options: impl Iterator<Item = u32>) -> Self {
        let markup = group(|out| match is_for_solver {
            true => scene.draw_for_solver(out),
            false => scene.draw_unsolved(out),
        });
        let shape = |option| (option, group(|out| scene.overlay(out, option)));
        let shapes = options.unique().map(shape).collect();
        let (animation, hub) = (scene.animation(), scene.hub());
        Board { view_box: view_box(scene), markup, animation, hub, shapes }
    }
}

/// The different frames, and each step's index among them. Searches repeat themselves, so this
/// keeps a page small.
pub(super) fn reel(frames: &[Frame]) -> (Vec<&Frame>, Vec<usize>) {
    let different = frames.iter().unique().collect_vec();
    let index: HashMap<_, _> = different.iter().copied().zip(0..).collect();
    (different, frames.iter().map(|frame| index[&frame]).collect())
}
