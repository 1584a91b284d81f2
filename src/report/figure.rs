//! Numbers and names as a person reads them.

use std::fmt::Display;

/// A whole number with commas between its thousands.
pub(super) fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// An amount of things, such as `1 node` or `2,056 nodes`.
pub(super) fn several(amount: impl Display, thing: &str) -> String {
    let amount = grouped(amount);
    format!("{amount} {thing}{}", if amount == "1" { "" } else { "s" })
}

/// A value to three significant digits, or whole if it has more before its point.
pub(super) fn rounded(value: f64) -> String {
    match value {
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        _ => grouped(format!("{value:.0}")),
    }
}

/// A time in seconds as an amount of the unit that suits it.
pub(super) fn in_unit(seconds: f64) -> (f64, &'static str) {
    match seconds {
        ..0.000_999_5 => (seconds * 1e6, "µs"),
        ..0.999_5 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    }
}

/// A time such as `12.3 ms`.
pub(super) fn time(seconds: f64) -> String {
    let (amount, unit) = in_unit(seconds);
    format!("{} {unit}", rounded(amount))
}

/// A user's text on one line, with its control characters spelled out.
pub(super) fn printable(text: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}

/// A user's text as a cell of a CSV. A spreadsheet runs what begins like a formula, unless an apostrophe comes first.
pub(super) fn spreadsheet_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        let shown = [0, 999, 1000, 123_456, 2_279_184].map(grouped);
        assert_eq!(shown, ["0", "999", "1,000", "123,456", "2,279,184"]);
    }

    #[test]
    fn rounding_never_adds_a_digit() {
        let shown = [0.000_012_34, 0.000_999_9, 0.099_99, 0.999_9, 1234.4].map(time);
        assert_eq!(shown, ["12.3 µs", "1.00 ms", "100 ms", "1.00 s", "1,234 s"]);
    }
}
