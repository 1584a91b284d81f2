//! Proofs that a tour cannot exist which take linear time, and which a person can follow.

use itertools::Itertools;

use super::wording::Wording;
use crate::board::Board;
use crate::families::tour::native::search::backtrack::moves_within;
use crate::families::tour::puzzle::{Ground, Tour};
use crate::families::tour::reduction::TourGraph;
use crate::graph::{DisjointSets, Graph, blocks, two_colouring};
use crate::run::{Budget, Stop};

/// Why `tour` has no solution, if a simple argument shows it.
///
/// The arguments that need the graph of moves are left out where the budget has no room for it.
pub(crate) fn cheaply(tour: &Tour, budget: &Budget) -> Result<Option<String>, Stop> {
    if let Some(reason) = by_arithmetic(tour) {
        return Ok(Some(reason));
    }
    match moves_within(tour, budget, 16) {
        Ok(moves) => by_moves(tour, &moves, budget),
        Err(Stop::Memory(_) | Stop::GaveUp(_)) => Ok(None),
        Err(stop) => Err(stop),
    }
}

/// The arguments that need no graph, and so suit a board of any size.
pub(crate) fn by_arithmetic(tour: &Tour) -> Option<String> {
    let rules = tour.rules();
    if rules.closed && tour.length() < 3 {
        let route = if tour.board().is_some() { "circuit" } else { "cycle" };
        let squares = if tour.board().is_some() { "squares" } else { "vertices" };
        return Some(format!("a {route} needs at least three {squares}"));
    }
    let board = tour.board()?;
    if let Some(symmetry) = rules.symmetry.filter(|s| s.transforms(board).is_empty()) {
        return Some(format!("the board itself has no {symmetry} symmetry"));
    }
    changes_colour(tour).then(|| chequered(tour, board)).flatten()
}

/// Whether every move joins a light and a dark square of a board.
pub(crate) fn changes_colour(tour: &Tour) -> bool {
    let Ground::Board(_, leaper) = tour.ground() else { return false };
    leaper.leaps().iter().all(|&(a, b)| (a ^ b) % 2 == 1)
}

/// The arguments about the graph of moves.
pub(crate) fn by_moves(
    tour: &Tour,
    moves: &TourGraph,
    budget: &Budget,
) -> Result<Option<String>, Stop> {
    let words = Wording::new(tour, moves);
    for argument in [disconnected, dead_ends, overloaded, two_classes, cut_vertices, asymmetric] {
        budget.check()?;
        if let Some(reason) = argument(words) {
            return Ok(Some(reason));
        }
    }
    Ok(None)
}

/// Counts light and dark squares, for a piece that changes colour at every move. `a1` is dark.
fn chequered(tour: &Tour, board: &Board) -> Option<String> {
    let light_holes = board.holes().iter().filter(|hole| (hole.x ^ hole.y) % 2 == 1).count();
    let light = board.area() / 2 - light_holes;
    let dark = board.squares() - light;
    let is_light = |place| (board.square(place).x ^ board.square(place).y) % 2 == 1;
    let flaw = alternation(tour, [dark, light], ["dark", "light"], is_light)?;
    Some(format!("there are {light} light and {dark} dark squares, {flaw}"))
}

/// The same count for any other moves that alternate between two classes.
fn two_classes(words: Wording) -> Option<String> {
    let classes = two_colouring(&words.moves.graph)?;
    let second = classes.iter().filter(|&&class| class).count();
    let first = classes.len() - second;
    let is_second = |place| classes[words.moves.vertex(place) as usize];
    let flaw = alternation(words.tour, [first, second], ["even", "odd"], is_second)?;
    let (Wording { squares, step, .. }, origin) = (words, words.name(0));
    Some(format!(
        "every {step} joins even and odd {squares}, by their distance from {origin}: \
         there are {first} even and {second} odd ones, {flaw}"
    ))
}

/// Why no tour alternates between two classes of these sizes and names.
fn alternation(
    tour: &Tour,
    sizes: [usize; 2],
    names: [&str; 2],
    is_second: impl Fn(u32) -> bool,
) -> Option<String> {
    let rules = tour.rules();
    let class = |place| names[usize::from(is_second(place))];
    let (open, closed) =
        if tour.board().is_some() { ("tour", "circuit") } else { ("path", "cycle") };
    match (sizes[0].abs_diff(sizes[1]), rules.closed) {
        (0, true) => None,
        (_, true) => Some(format!("but a {closed} alternates between them")),
        (0, false) => {
            let (start, end) = rules.start.zip(rules.end).filter(|&(a, b)| class(a) == class(b))?;
            Some(format!(
                "so a {open} has one end of each kind, but {} and {} are both {}",
                tour.place_name(start),
                tour.place_name(end),
                class(start)
            ))
        }
        (1, false) => {
            let more = names[usize::from(sizes[1] > sizes[0])];
            let wrong = rules.start.into_iter().chain(rules.end).find(|&end| class(end) != more)?;
            let (name, class) = (tour.place_name(wrong), class(wrong));
            Some(format!("so both ends of a {open} are {more}, but {name} is {class}"))
        }
        (_, false) => Some(format!("but a {open} alternates between them")),
    }
}

/// The least vertex that these edges do not connect to vertex 0.
pub(crate) fn cut_off(graph: &Graph, edges: impl Iterator<Item = (u32, u32)>) -> Option<u32> {
    let mut parts = DisjointSets::new(graph.order());
    for (a, b) in edges {
        parts.merge(a, b);
    }
    graph.vertices().find(|&v| parts.find(v) != 0)
}

fn disconnected(words: Wording) -> Option<String> {
    let (Wording { step, board, .. }, graph) = (words, &words.moves.graph);
    let (from, to) = (words.name(0), words.name(cut_off(graph, graph.edges())?));
    Some(format!("the {board} is disconnected: no sequence of {step}s leads from {from} to {to}"))
}

/// A vertex with one edge can only be an end.
fn dead_ends(words: Wording) -> Option<String> {
    let (Wording { step, route, .. }, graph) = (words, &words.moves.graph);
    let is_dead_end = |&v: &u32| graph.degree(v) == 1 && !words.is_given_end(v);
    let dead_ends = graph.vertices().filter(is_dead_end).take(words.free_ends() + 1).collect_vec();
    let (names, but) = (words.list(&dead_ends), format!("only one {step}, but a {route}"));
    (dead_ends.len() > words.free_ends()).then(|| match dead_ends.len() {
        1 => format!("{names} has {but} must both enter and leave it"),
        2 => format!("{names} each have {but} has only one end left for them"),
        _ => format!("{names} each have {but} has only two ends"),
    })
}

/// A vertex with more fixed edges than a tour can use.
fn overloaded(words: Wording) -> Option<String> {
    let ends = words.moves.fixed.iter().flat_map(|&(a, b)| [a, b]).sorted_unstable();
    let (count, v) = ends.dedup_with_count().find(|&(count, v)| count > words.capacity(v))?;
    let (name, route, room) = (words.name(v), words.route, words.capacity(v));
    Some(format!("{name} has {count} fixed edges, but a {route} can use only {room} there"))
}

/// A tour passes a cut vertex once, so its blocks lie in a row, with an end in each outer one.
fn cut_vertices(words: Wording) -> Option<String> {
    let (Wording { board, route, moves, .. }, graph) = (words, &words.moves.graph);
    let blocks = blocks(graph);
    let mut parts = vec![0; graph.order()];
    blocks.iter().flatten().for_each(|&v| parts[v as usize] += 1);
    let most = |v| if words.tour.rules().closed || words.is_given_end(v) { 1 } else { 2 };
    if let Some(v) = graph.vertices().find(|&v| parts[v as usize] > most(v)) {
        let (name, parts) = (words.name(v), parts[v as usize]);
        let role = if words.is_given_end(v) { "has an end there" } else { "visits it only once" };
        return Some(format!(
            "without {name} the {board} falls into {parts} parts, but a {route} {role}"
        ));
    }
    let gate =
        |block: &[u32]| block.iter().copied().filter(|&v| parts[v as usize] > 1).exactly_one().ok();
    let has_end =
        |block: &[u32]| [moves.start, moves.end].iter().flatten().any(|v| block.contains(v));
    let gates = blocks.iter().filter(|block| !has_end(block)).filter_map(|block| gate(block));
    let gates = gates.sorted_unstable().collect_vec();
    let (names, free) = (words.list(&gates), ["no end", "one end", "two ends"][words.free_ends()]);
    (gates.len() > words.free_ends()).then(|| match gates.len() {
        1 => format!(
            "a {route} must end in the part that only {names} leads to, but has {free} to spare"
        ),
        count => format!(
            "a {route} must end in each of the {count} parts that only {names} lead to, \
             but has {free} to spare"
        ),
    })
}

/// A symmetry of the drawing either shifts the circuit along itself or reverses it.
fn asymmetric(words: Wording) -> Option<String> {
    let (symmetry, board) = words.tour.rules().symmetry.zip(words.tour.board())?;
    let colours = two_colouring(&words.moves.graph);
    let flaws = symmetry.transforms(board).into_iter().map(|transform| {
        let image = words.moves.permutation(words.tour, transform);
        symmetry_flaw(&words.moves.graph, &image, colours.as_deref())
    });
    let flaws: Vec<String> = flaws.collect::<Option<_>>()?;
    Some(match flaws.iter().dedup().collect_vec()[..] {
        [first, second] => format!("the left-right mirror {first}; the top-bottom mirror {second}"),
        _ => format!("the {symmetry} {}", flaws.first()?),
    })
}

/// Why the permutation `image` fixes no Hamiltonian cycle of a connected graph.
///
/// A shift moves every vertex by the same number of steps. A reversal has order 2, and turns about
/// two *pivots*, each a vertex or an edge that stays in place.
fn symmetry_flaw(graph: &Graph, image: &[u32], colours: Option<&[bool]>) -> Option<String> {
    let image = |v: u32| image[v as usize];
    let order = if graph.vertices().all(|v| image(image(v)) == v) { 2 } else { 4 };
    let still = graph.vertices().filter(|&v| image(v) == v).count();
    let flipped = graph.vertices().filter(|&v| v < image(v) && graph.arc(v, image(v)).is_some());
    let can_reverse = order == 2 && still <= 2 && still + flipped.count() >= 2;
    if can_reverse || still == graph.order() {
        return None;
    }
    match (still, order) {
        (0, _) => {}
        (1, 4) => return Some("leaves the centre in place, but must move every square".to_owned()),
        (1, _) => {
            return Some(
                "leaves one square in place, so it reverses the circuit about that square and \
                 about a move, but no move is its own image"
                    .to_owned(),
            );
        }
        _ => {
            return Some(format!(
                "leaves {still} squares in place, but on a circuit at most two can stay"
            ));
        }
    }
    let steps = graph.order() / order;
    let swaps_colours = colours.map(|colours| colours[0] != colours[image(0) as usize])?;
    let parity = if swaps_colours { "an odd" } else { "an even" };
    (swaps_colours != (steps % 2 == 1)).then(|| {
        format!(
            "must take each square {steps} moves along the circuit, but a square is always \
             {parity} number of moves from its image"
        )
    })
}
