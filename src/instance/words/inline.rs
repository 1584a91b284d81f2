//! The text of a file as one word, so that a stored puzzle needs no file: `a,b,c;a,b;c`.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

/// A space becomes a comma, and the end of a line a semicolon.
pub(crate) fn inline(text: &str) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS.remove(b'\n').add(b'%').add(b',').add(b';').add(b'\\');
    let escaped = utf8_percent_encode(text.trim_end_matches('\n'), ESCAPED).to_string();
    escaped.replace(' ', ",").replace('\n', ";")
}

/// The text that [`inline`] made `word` from.
pub(super) fn unfold(word: &str) -> String {
    let text = word.replace(',', " ").replace(';', "\n");
    percent_decode_str(&text).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_is_one_word_that_reads_back() {
        let text = "a b,c\n\n50%3B; é\t\u{2003}\\";
        assert_eq!(inline(text).split_whitespace().count(), 1);
        assert_eq!(unfold(&inline(text)), text);
    }
}
