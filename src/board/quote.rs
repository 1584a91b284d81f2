//! A user's text inside a message.

/// A user's text as a message shows it: in quotes, on one line, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 60;
    let mut shown = String::from("'");
    for c in text.chars().take(MOST) {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    if text.chars().nth(MOST).is_some() {
        shown.push('…');
    }
    shown + "'"
}
