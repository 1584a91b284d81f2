//! `cavalier`: the flags of the classic leaper-tour program, translated into those of `list`.

use std::ffi::OsString;
use std::num::NonZeroU64;

use anyhow::{Result, bail};

use crate::puzzle::quoted;

/// The command's help, as clap never sees its flags.
pub const HELP: &str = "\
Flags:
  -d8x8           Board [default: 8x8]
  '-(0,0)'        Start square, from (0,0) at the bottom left [default: (0,0)]
  -n1             How many tours to print [default: 1]
  -f              Closed tours only
  -1 … -5         Knight (the default); (0,3)(2,2); giraffe; zebra; antelope
  '-s(x,y)(x,y)'  Any leaps

The long options of list, such as --timeout, and -o may follow.

Examples:
  puzzlelab cavalier -d5x8 -3
  puzzlelab cavalier -d10x10 -4 -f -n2 '-(2,3)'";

const PIECES: [&str; 5] = ["knight", "0,3+2,2", "giraffe", "zebra", "antelope"];

/// The process's arguments, with a `cavalier` command turned into a `list` command.
pub fn translate(arguments: Vec<OsString>) -> Result<Vec<OsString>> {
    let [program, command, flags @ ..] = &arguments[..] else { return Ok(arguments) };
    if command != "cavalier" {
        return Ok(arguments);
    }
    let [mut board, mut start, mut limit, mut piece] =
        ["8x8", "(0,0)", "1", PIECES[0]].map(str::to_owned);
    let (mut closed, mut passed_on) = (false, Vec::new());
    let mut flags = flags.iter().peekable();
    while let Some(raw) = flags.next() {
        let flag = raw.to_string_lossy();
        let mut value = || match (&flag[2..], flags.next_if(|_| flag.len() == 2)) {
            ("", None) => bail!("{flag} needs a value, as in -d8x8, -n5 or '-s(1,2)'"),
            (_, Some(next)) => Ok(next.to_string_lossy().into_owned()),
            (attached, None) => Ok(attached.to_owned()),
        };
        match flag.as_bytes() {
            b"-h" | b"--help" => {
                return Ok(vec![program.clone(), command.clone(), "--help".into()]);
            }
            b"-f" => closed = true,
            [b'-', digit @ b'1'..=b'5'] => piece = PIECES[usize::from(digit - b'1')].to_owned(),
            [b'-', b'(', ..] => start = flag[1..].to_owned(),
            [b'-', b'd', ..] => board = value()?,
            [b'-', b'n', ..] => limit = value()?,
            [b'-', b's', ..] => piece = value()?,
            [b'-', b'-' | b'o', ..] => {
                passed_on.push(raw.clone());
                passed_on.extend(
                    flags.next_if(|next| !next.to_string_lossy().starts_with('-')).cloned(),
                );
            }
            _ => bail!(
                "unknown flag {}: use -dWxH, '-(x,y)', -nK, -f, -1 to -5, '-s(x,y)…' or -h",
                quoted(&flag)
            ),
        }
    }
    // A board is a size here, never a file.
    board.parse::<crate::puzzle::Board>()?;
    if limit.parse::<NonZeroU64>().is_err() {
        bail!("bad number of tours {} after -n: use a whole number from 1", quoted(&limit));
    }
    let mut words = ["list", "tour", &board].map(str::to_owned).to_vec();
    words.extend([
        format!("--start={start}"),
        format!("--limit={limit}"),
        format!("--piece={piece}"),
    ]);
    words.extend(closed.then(|| "--closed".to_owned()));
    let has_format = passed_on.iter().any(|word| word.to_string_lossy().starts_with("--format"));
    words.extend((!has_format).then(|| "--format=matrix".to_owned()));
    Ok([program.clone()]
        .into_iter()
        .chain(words.into_iter().map(OsString::from))
        .chain(passed_on)
        .collect())
}
