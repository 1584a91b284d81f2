//! The axes of a plot. Positions are fractions of it, from 0 at its bottom left to 1.

use itertools::Itertools;

use crate::report::figure::{grouped, in_unit};

/// The most labels on an axis.
pub const MOST_TICKS: usize = 12;

/// The labels along one side of a plot.
#[derive(Clone, Debug, Default)]
pub struct Axis {
    /// What it measures. If this is empty at the bottom, the labels are names, and slant.
    pub title: String,
    pub ticks: Vec<(f64, String)>,
}

/// A logarithmic scale from one power of ten to another.
#[derive(Clone, Copy, Debug)]
pub struct Decades {
    low: i32,
    high: i32,
}

impl Decades {
    /// The shortest scale that holds `values`, which are positive.
    pub fn around(values: impl Iterator<Item = f64>) -> Self {
        let (least, most) = values.map(f64::log10).minmax().into_option().unwrap_or((0.0, 0.0));
        let high = most.ceil() as i32;
        Decades { low: (least.floor() as i32).min(high - 1), high }
    }

    /// The position of `value`. One beyond the scale is at its end.
    pub fn position(self, value: f64) -> f64 {
        ((value.log10() - f64::from(self.low)) / f64::from(self.high - self.low)).clamp(0.0, 1.0)
    }

    /// An axis of seconds.
    pub fn times(self, title: &str) -> Axis {
        self.axis(title, |seconds| match in_unit(seconds) {
            (amount, unit) if amount < 0.99 => format!("{amount:.2} {unit}"),
            (amount, unit) => format!("{amount:.0} {unit}"),
        })
    }

    /// An axis of whole numbers.
    pub fn amounts(self, title: &str) -> Axis {
        self.axis(title, |amount| match amount {
            1e6.. => format!("{:.0} M", amount / 1e6),
            1.0.. => grouped(format!("{amount:.0}")),
            _ => String::new(),
        })
    }

    fn axis(self, title: &str, label: fn(f64) -> String) -> Axis {
        let stride = ((self.high - self.low) as usize).div_ceil(MOST_TICKS * 2 / 3);
        let powers = (self.low..=self.high).step_by(stride).map(|power| 10f64.powi(power));
        let ticks = powers.map(|value| (self.position(value), label(value))).collect();
        Axis { title: title.to_owned(), ticks }
    }
}

/// A linear scale of whole numbers.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub low: u64,
    pub high: u64,
}

impl Span {
    pub fn position(self, value: u64) -> f64 {
        match self.high - self.low {
            0 => 0.5,
            length => (value - self.low) as f64 / length as f64,
        }
    }

    /// An axis with a label at each multiple of a round number.
    pub fn axis(self, title: &str, unit: &str) -> Axis {
        let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let most = if self.high < 1000 { 9 } else { 6 };
        let step = steps.find_or_last(|step| (self.high - self.low) / step < most).unwrap_or(1);
        let values = (self.low.div_ceil(step)..=self.high / step).map(|nth| nth * step);
        let ticks = values.map(|value| (self.position(value), grouped(value) + unit)).collect();
        Axis { title: title.to_owned(), ticks }
    }
}
