//! Reasons from arithmetic alone why a board has no magic tour.

use super::sums::Sums;
use crate::board::Board;
use crate::board::Leaper;

/// Why `leaper` has no magic tour of `board`, if that can be seen without search.
pub(crate) fn refute(board: &Board, leaper: &Leaper) -> Option<String> {
    match Sums::new(board) {
        Err(reason) => Some(reason),
        Ok(sums) => by_parity(board, leaper, &sums).or_else(|| by_jelliss(board, leaper)),
    }
}

/// A piece that changes colour at each move puts all odd numbers on one colour. So a line's sum is
/// odd just if it has an odd number of squares of that colour.
fn by_parity(board: &Board, leaper: &Leaper, sums: &Sums) -> Option<String> {
    if leaper.leaps().iter().any(|(a, b)| a % 2 == b % 2) {
        return None;
    }
    let could_be_odd = |colour: u32| {
        let mut lacks: Vec<i64> = sums.lacking().collect();
        for cell in board.cells() {
            let square = board.square(cell);
            if (square.x + square.y) % 2 == colour {
                sums.through(cell).into_iter().for_each(|line| lacks[line] -= 1);
            }
        }
        lacks.iter().all(|lack| lack % 2 == 0)
    };
    let reason = "the odd numbers all lie on one colour, and then some lines have an odd sum \
                  where they need an even one, or the reverse";
    (!could_be_odd(0) && !could_be_odd(1)).then(|| reason.to_owned())
}

/// G. P. Jelliss proved this in 2003; see his Knight's Tour Notes.
fn by_jelliss(board: &Board, leaper: &Leaper) -> Option<String> {
    let applies = *leaper == Leaper::knight()
        && board.holes().is_empty()
        && board.width() % 4 == 2
        && board.height() % 4 == 2;
    let reason =
        "no knight's tour is magic where both sides are twice an odd number (Jelliss, 2003)";
    applies.then(|| reason.to_owned())
}
