//! One step as the script draws it. Its positions are already in the picture's units.

use serde::Serialize;

use crate::format::svg::scene::{Animation, Point, Scene};
use crate::lab::trace::{Action, Event};
use crate::run::{Caption, Step};

#[derive(Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Frame {
    pub action: &'static str,
    pub text: String,
    /// Whether a move or an option was the only one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub forced: bool,
    /// The square of the step. For a row without a square, it is the row's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Point>,
    /// The queen that attacks the square.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Point>,
    /// The moves from here, in the order of their trial, each with its number of onward moves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub next: Vec<(Point, u32)>,
    /// The number of a graph's vertex. A name stands beside it in the picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<u32>,
    /// The option that is tried or taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<u32>,
    /// What a solver decides or forces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub literal: Option<isize>,
    /// The clause that forces, fails or is learnt, by its index in the recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clause: Option<usize>,
    /// The level that a backjump keeps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<usize>,
}

impl Frame {
    pub fn of_search(event: &Event, scene: &dyn Scene) -> Frame {
        let action = match event.action() {
            Action::Place => "place",
            Action::Reject => "reject",
            Action::DeadEnd => "dead-end",
            Action::Back => "back",
        };
        let forced = matches!(event.step, Step::Visit { forced: true, .. });
        let mut frame = Frame { action, text: event.to_string(), forced, ..Frame::default() };
        if let Some(Caption::Cover(caption)) = &event.caption {
            frame.at = caption.place.map(|place| scene.centre(place));
            frame.option = caption.option.as_ref().map(|&(number, _)| number);
            return frame;
        }
        let columns =
            if let Animation::Rows { columns, .. } = scene.animation() { columns } else { 0 };
        let place = match event.step {
            Step::Attacked { row, column, .. }
            | Step::Forbidden { row, column }
            | Step::Place { row, column }
            | Step::Lift { row, column } => row * columns + column,
            Step::RowFails { row } => row * columns,
            Step::Visit { place, .. } | Step::DeadEnd { place, .. } | Step::Leave { place } => {
                place
            }
        };
        (frame.at, frame.label) = (Some(scene.centre(place)), scene.label(place));
        match &event.step {
            Step::Attacked { by, .. } => frame.by = Some(scene.centre(by.0 * columns + by.1)),
            Step::Visit { onward, .. } => {
                frame.next = onward.iter().map(|o| (scene.centre(o.place), o.moves)).collect();
            }
            _ => {}
        }
        frame
    }
}
