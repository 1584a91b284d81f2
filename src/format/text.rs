//! From a file's bytes to plain text, whatever saved them.
//!
//! The text that comes out is UTF-8 without byte order marks, and its lines end in `\n` alone.
//! Line numbers are those that an editor shows.

use std::io::{self, Read};

use super::archive::Packing;
use super::error::ReadError;
use crate::run::ByteSize;

/// The largest file of solutions, and the largest formula or solver's answer.
pub const MAX_FILE: ByteSize = ByteSize(2 << 30);
/// The largest file that describes a puzzle.
pub const MAX_PUZZLE_FILE: ByteSize = ByteSize(256 << 20);
/// The longest line. A tour of the largest square board fits.
pub const MAX_LINE: ByteSize = ByteSize(1 << 30);
/// The most brackets that may be open at once.
pub const MAX_NESTING: usize = 64;

/// How much is looked at to tell the encoding.
const HEAD: u64 = 4096;
/// How much of an archive is unpacked into memory before its size is known.
const ON_TRUST: u64 = 16 << 20;

/// Reads and [decodes](decode_text) at most `limit` bytes, which may be packed by gzip or xz.
///
/// A source whose `size` is known to be too large, or that begins as no text does, is refused unread.
pub fn read_text(
    source: impl Read,
    size: Option<u64>,
    limit: ByteSize,
) -> Result<String, ReadError> {
    if size.is_some_and(|size| size > limit.0) {
        return Err(ReadError::TooLarge(limit));
    }
    let mut source = source.take(limit.0 + 1);
    let mut bytes = Vec::new();
    source.by_ref().take(HEAD).read_to_end(&mut bytes)?;
    let packing = Packing::of_head(&bytes);
    if packing.is_none() {
        Charset::of(&bytes)?;
    }
    if bytes.len() as u64 == HEAD {
        bytes.reserve_exact(size.unwrap_or(0) as usize);
        source.read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > limit.0 {
        return Err(ReadError::TooLarge(limit));
    }
    if let Some(packing) = packing {
        bytes = unpack(&bytes, packing, limit)?;
    }
    decode_text(bytes)
}

/// The contents of an archive. Large ones are measured first, so that refusing them takes no memory.
fn unpack(archive: &[u8], packing: Packing, limit: ByteSize) -> Result<Vec<u8>, ReadError> {
    let (mut contents, mut bytes) = (packing.unpack(archive).take(limit.0 + 1), Vec::new());
    contents.by_ref().take(ON_TRUST).read_to_end(&mut bytes)?;
    Charset::of(&bytes)?;
    let rest = io::copy(&mut contents, &mut io::sink())?;
    let size = bytes.len() as u64 + rest;
    if size > limit.0 {
        return Err(ReadError::TooLargeUnpacked(limit));
    } else if rest > 0 {
        bytes = Vec::with_capacity(size as usize);
        packing.unpack(archive).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// The text in `bytes`: UTF-8, UTF-16 or UTF-32 with or without a mark, or else Latin-1.
pub fn decode_text(bytes: Vec<u8>) -> Result<String, ReadError> {
    let mut text = match Charset::of(&bytes)? {
        Charset::Bytes => String::from_utf8(bytes).unwrap_or_else(|e| latin1(e.as_bytes())),
        Charset::Wide { width, big_endian } => wide(&bytes, width, big_endian)?,
    };
    if text.contains('\0') {
        return Err(ReadError::NotText("binary data"));
    }
    if text.contains('\r') || !text.is_ascii() {
        text = plain_lines(text);
    }
    // DOS ends a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    if text.len() as u64 > MAX_LINE.0
        && let Some(index) = text.lines().position(|line| line.len() as u64 > MAX_LINE.0)
    {
        return Err(ReadError::at(index + 1, format!("it is longer than the limit of {MAX_LINE}")));
    }
    Ok(text)
}

#[derive(Clone, Copy)]
enum Charset {
    Bytes,
    Wide { width: usize, big_endian: bool },
}

impl Charset {
    fn of(bytes: &[u8]) -> Result<Self, ReadError> {
        let wide = |width, big_endian| Ok(Charset::Wide { width, big_endian });
        match bytes {
            [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => {
                Err(ReadError::NotText("a bzip2 or zstd archive (only gzip and xz are unpacked)"))
            }
            [b'P', b'K', 3, 4, ..] => Err(ReadError::NotText("a zip archive or an office file")),
            [b'%', b'P', b'D', b'F', b'-', ..] => Err(ReadError::NotText("a PDF document")),
            [0xff, 0xfe, 0, 0, ..] | [1..=255, 0, 0, 0, 1..=255, 0, 0, 0, ..] => wide(4, false),
            [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=255, 0, 0, 0, 1..=255, ..] => wide(4, true),
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] | [1..=255, 0] => wide(2, false),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] | [0, 1..=255] => wide(2, true),
            _ if bytes.contains(&0) => Err(ReadError::NotText("binary data")),
            _ => Ok(Charset::Bytes),
        }
    }
}

/// Keeps what is valid UTF-8, and takes every other byte as Latin-1.
fn latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

fn wide(bytes: &[u8], width: usize, big_endian: bool) -> Result<String, ReadError> {
    let push = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
    let units = bytes.chunks_exact(width).map(|unit| match big_endian {
        true => unit.iter().fold(0, push),
        false => unit.iter().rfold(0, push),
    });
    let text: Option<String> = match width {
        2 => char::decode_utf16(units.map(|unit| unit as u16)).map(Result::ok).collect(),
        _ => units.map(char::from_u32).collect(),
    };
    let whole = text.filter(|_| bytes.len().is_multiple_of(width));
    whole.ok_or(ReadError::NotText("damaged or cut-off UTF-16 or UTF-32"))
}

/// Makes line ends and digits plain and drops byte order marks, of which joined files have several.
fn plain_lines(text: String) -> String {
    let mut bytes = text.into_bytes();
    let (mut read, mut written) = (0, 0);
    loop {
        let (byte, len) = match bytes[read..] {
            [] => break,
            [0xef, 0xbb, 0xbf, ..] => (None, 3),
            // Full-width digits and punctuation, and the minus sign.
            [0xef, 0xbc, wide @ 0x81..=0xbf, ..] => (Some(wide - 0x60), 3),
            [0xe2, 0x88, 0x92, ..] => (Some(b'-'), 3),
            // Text mode on Windows turns a CRLF into this.
            [b'\r', b'\r', b'\n', ..] => (Some(b'\n'), 3),
            [b'\r', b'\n', ..] => (Some(b'\n'), 2),
            [b'\r', ..] => (Some(b'\n'), 1),
            [byte, ..] => (Some(byte), 1),
        };
        read += len;
        if let Some(byte) = byte {
            bytes[written] = byte;
            written += 1;
        }
    }
    bytes.truncate(written);
    String::from_utf8(bytes).expect("only whole characters were changed")
}

/// The lines of `text` that are not blank, trimmed, each after its number.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let saved = "Lösung\r\n1 2\r3\n";
        for marked in [saved.to_owned(), format!("\u{feff}{saved}")] {
            let forms: [Vec<u8>; 5] = [
                marked.clone().into_bytes(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
                saved.chars().map(|c| c as u8).collect(),
            ];
            for bytes in forms {
                assert_eq!(decode_text(bytes).unwrap(), "Lösung\n1 2\n3\n");
            }
        }
    }

    #[test]
    fn endless_sources_are_refused() {
        let read = |byte| read_text(std::io::repeat(byte), None, ByteSize(1 << 20)).unwrap_err();
        assert_eq!(read(0).to_string(), "it is binary data, not text");
        assert_eq!(read(b'1').to_string(), "it is larger than the limit of 1.0 MiB");
    }
}
