//! The points of a plot that share a look.

/// The colours on a white page. A page's style has them too, and others for a dark one.
const COLOURS: [&str; 6] = ["#0067b1", "#d55e00", "#008a63", "#b0478c", "#6d56c9", "#8a7400"];
const GREY: &str = "#5d6470";

/// The marks, as paths from their centres. With six colours, they repeat after thirty engines.
const SHAPES: [&str; 5] = [
    "m0-4a4 4 0 1 0 .1 0z",
    "m-3.5-3.5h7v7h-7z",
    "m0-5 4.7 8.5h-9.4z",
    "m0-5 5 5-5 5-5-5z",
    "m0 5 4.7-8.5h-9.4z",
];
const CROSS: &str = "m-4-4 8 8m0-8-8 8";
const DOT: &str = "m0-2a2 2 0 1 0 .1 0z";

/// How the points of a series are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    None,
    Solid,
    Dashed,
    Dotted,
    /// Wide and pale, so that it shows where another line lies on it.
    Band,
}

/// How each point of a series is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    None,
    Filled,
    /// There is no solution.
    Hollow,
    /// There is no answer.
    Cross,
}

#[derive(Clone, Debug)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
    /// What pointing at it shows.
    pub tip: String,
    /// Whether the line comes to it from the point before.
    pub is_joined: bool,
}

/// Points with one line and one kind of mark.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its entry in the legend, if it has one.
    pub(super) name: String,
    /// The number of its colour and shape, or none for grey.
    look: Option<usize>,
    pub(super) line: Line,
    pub(super) mark: Mark,
    pub(super) points: Vec<Point>,
    is_broken: bool,
}

impl Series {
    pub fn new(name: &str, look: Option<usize>, line: Line, mark: Mark) -> Self {
        Series { name: name.to_owned(), look, line, mark, points: Vec::new(), is_broken: true }
    }

    /// A dashed grey line, such as a limit.
    pub fn guide(from: (f64, f64), to: (f64, f64)) -> Self {
        let mut guide = Series::new("", None, Line::Dashed, Mark::None);
        [from, to].into_iter().for_each(|end| guide.add(end, String::new()));
        guide
    }

    pub fn add(&mut self, (x, y): (f64, f64), tip: String) {
        let is_joined = !std::mem::take(&mut self.is_broken);
        self.points.push(Point { x, y, tip, is_joined });
    }

    /// Leaves a gap in the line before the next point.
    pub fn interrupt(&mut self) {
        self.is_broken = true;
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    pub(super) fn class(&self) -> String {
        self.look.map_or("grey".to_owned(), |look| format!("s{}", look % COLOURS.len()))
    }

    pub(super) fn colour(&self) -> &'static str {
        self.look.map_or(GREY, |look| COLOURS[look % COLOURS.len()])
    }

    /// The path of a mark. In a crowd, marks are small.
    pub(super) fn shape(&self, is_crowded: bool) -> &'static str {
        match self.mark {
            Mark::Cross => CROSS,
            _ if is_crowded => DOT,
            _ => SHAPES[self.look.unwrap_or(0) % SHAPES.len()],
        }
    }

    /// The attributes of its line. They need no style sheet, so that any program can draw the file.
    pub(super) fn line_style(&self) -> &'static str {
        match self.line {
            Line::None | Line::Solid => r#"stroke-width="2" class="line""#,
            Line::Dashed => r#"stroke-dasharray="6 4" class="line dashed""#,
            Line::Band => r#"stroke-width="8" stroke-opacity=".3" class="line band""#,
            Line::Dotted => r#"stroke-dasharray="0 5" class="line impossible""#,
        }
    }

    /// The attributes of its marks.
    pub(super) fn mark_style(&self) -> &'static str {
        match self.mark {
            Mark::None | Mark::Filled => r#"fill="currentColor" stroke="none" class="mark""#,
            Mark::Hollow => r##"fill="#fff" class="mark impossible""##,
            Mark::Cross => r#"stroke-width="2.2" class="stop""#,
        }
    }
}
