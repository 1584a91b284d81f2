//! Which engine can do which task on which puzzle.

use itertools::Itertools;

use super::{Engine, Error, Task};
use crate::families::queens::native::count::Method;
use crate::puzzle::{Ground, Leaper, Puzzle};

impl Engine {
    /// Fails, naming the engines that can, unless this one can do `task` on `puzzle`.
    pub fn supports(&self, puzzle: &Puzzle, task: Task, unique: bool) -> Result<(), Error> {
        let obstacle = |engine: &Engine| engine.obstacle(puzzle, task, unique);
        obstacle(self)
            .map_or(Ok(()), |found| Err(self.unable(task, found, |e| obstacle(e).is_none())))
    }

    pub(super) fn unable(
        &self,
        task: impl ToString,
        obstacle: String,
        can: impl Fn(&Engine) -> bool,
    ) -> Error {
        let able = Engine::all().into_iter().filter(can).join(", ");
        Error::Unable { engine: self.to_string(), task: task.to_string(), obstacle, able }
    }

    /// What stands in the way, as the end of a sentence that begins "it …".
    fn obstacle(&self, puzzle: &Puzzle, task: Task, unique: bool) -> Option<String> {
        let unless = |fine: bool, obstacle: &str| (!fine).then(|| obstacle.to_owned());
        let counts = || unless(task == Task::Count, "only counts");
        let solves = || unless(task == Task::Solve, "builds only one solution");
        match (self, puzzle) {
            (Engine::Auto | Engine::Textbook | Engine::Backtrack, _) => None,
            (Engine::Sat(config), _) => {
                config.encoding_for(puzzle).obstacle(puzzle).map(Into::into)
            }
            (Engine::Warnsdorff, Puzzle::Tour(_)) => None,
            (Engine::Warnsdorff | Engine::Frontier, Puzzle::Queens(_)) => {
                unless(false, "is for tours")
            }
            (Engine::Join, Puzzle::Tour(_)) => unless(false, "is for queens"),
            (Engine::Join, Puzzle::Queens(queens)) => {
                let largest = Method::Join.largest();
                counts().or_else(|| unless(!queens.has_givens(), "takes no givens")).or_else(|| {
                    unless(queens.size() <= largest, &format!("takes sizes up to {largest}"))
                })
            }
            (Engine::Construct, Puzzle::Queens(queens)) => {
                solves().or_else(|| unless(!queens.has_givens(), "takes no givens"))
            }
            (Engine::Construct, Puzzle::Tour(tour)) => solves().or_else(|| {
                let plain = matches!(tour.ground(), Ground::Board(board, leaper)
                    if board.holes().is_empty() && *leaper == Leaper::knight());
                let rules = tour.rules();
                let has_two_ends =
                    rules.start.is_some() && rules.end.is_some() && tour.length() > 1;
                unless(plain, "is for the knight on a full rectangle")
                    .or_else(|| unless(!has_two_ends, "takes --start or --end, but not both"))
                    .or_else(|| {
                        unless(
                            !rules.magic && rules.symmetry.is_none(),
                            "takes no --symmetry or --magic",
                        )
                    })
            }),
            (Engine::Frontier, Puzzle::Tour(tour)) => counts().or_else(|| {
                let plain = !unique && !tour.rules().magic && tour.rules().symmetry.is_none();
                unless(plain, "takes no --unique, --symmetry or --magic")
            }),
        }
    }
}
