//! Reading gzip and xz. An archive is told by its first bytes.

use std::io::{self, Cursor, ErrorKind, Read};

use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;

use crate::run::ByteSize;

/// The largest dictionary that an xz archive may ask for. That of `xz -9` has 64 MiB.
const MAX_DICTIONARY: ByteSize = ByteSize(128 << 20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Gzip,
    Xz,
}

impl Packing {
    pub const ALL: [Self; 2] = [Self::Gzip, Self::Xz];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Gzip => "gz",
            Self::Xz => "xz",
        }
    }

    fn magic(self) -> &'static [u8] {
        match self {
            Self::Gzip => b"\x1f\x8b",
            Self::Xz => b"\xfd7zXZ\0",
        }
    }

    /// The packing of a file with these first bytes, even if it is cut off within its mark.
    pub fn of_head(head: &[u8]) -> Option<Self> {
        let fits = |packing: &Self| head.iter().zip(packing.magic()).all(|(a, b)| a == b);
        Self::ALL.into_iter().find(fits).filter(|_| !head.is_empty())
    }

    /// The contents of all the members of an archive. Damage may show only at their end.
    pub fn unpack<'a>(self, archive: impl Read + 'a) -> impl Read + 'a {
        let kibibytes = (MAX_DICTIONARY.0 >> 10) as u32 + 1024;
        let decoder: Box<dyn Read> = match self {
            Self::Gzip => Box::new(MultiGzDecoder::new(archive)),
            Self::Xz => Box::new(XzReader::new_mem_limit(archive, true, kibibytes)),
        };
        Unpacker { decoder, packing: self }
    }
}

/// A decoder whose errors say what is wrong with the archive.
struct Unpacker<'a> {
    decoder: Box<dyn Read + 'a>,
    packing: Packing,
}

impl Read for Unpacker<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            let fault = match error.kind() {
                _ if error.raw_os_error().is_some() => return error,
                ErrorKind::UnexpectedEof => "is cut off".to_owned(),
                ErrorKind::OutOfMemory => {
                    format!("needs a dictionary above the limit of {MAX_DICTIONARY}")
                }
                _ => format!("is damaged ({error})"),
            };
            io::Error::other(format!("the .{} archive {fault}", self.packing.extension()))
        })
    }
}

/// The contents of `source`, unpacked as they are read if it is an archive, and whether it is one.
pub(crate) fn contents<'a>(mut source: impl Read + 'a) -> io::Result<(Box<dyn Read + 'a>, bool)> {
    let mut head = Vec::new();
    source.by_ref().take(8).read_to_end(&mut head)?;
    let (packing, whole) = (Packing::of_head(&head), Cursor::new(head).chain(source));
    Ok(match packing {
        Some(packing) => (Box::new(packing.unpack(whole)), true),
        None => (Box::new(whole), false),
    })
}
