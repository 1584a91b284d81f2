//! gzip and xz. An input is told by its first bytes, and an output by its name.

use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzReader, XzWriter};

use crate::run::ByteSize;

/// The largest dictionary that an xz archive may ask for. That of `xz -9` has 64 MiB.
const MAX_DICTIONARY: ByteSize = ByteSize(128 << 20);
/// The default of `xz`, which is 6, is many times slower and takes 94 MiB.
const XZ_LEVEL: u32 = 2;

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

    /// The packing that the end of a name asks for, in any letter case.
    pub fn of_name(path: &Path) -> Option<Self> {
        let end = path.extension()?;
        Self::ALL.into_iter().find(|packing| end.eq_ignore_ascii_case(packing.extension()))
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

/// A writer that packs what it gets, or passes it on. It must be [finished](Packer::finish).
pub(crate) struct Packer<W: Write> {
    encoder: Encoder<W>,
    is_empty: bool,
}

enum Encoder<W: Write> {
    Plain(W),
    Gzip(GzEncoder<W>),
    Xz(Box<XzWriter<W>>),
}

impl<W: Write> Packer<W> {
    pub fn new(out: W, packing: Option<Packing>) -> io::Result<Self> {
        let encoder = match packing {
            None => Encoder::Plain(out),
            Some(Packing::Gzip) => Encoder::Gzip(GzEncoder::new(out, Compression::default())),
            Some(Packing::Xz) => {
                Encoder::Xz(Box::new(XzWriter::new(out, XzOptions::with_preset(XZ_LEVEL))?))
            }
        };
        Ok(Packer { encoder, is_empty: true })
    }

    /// Whether nothing has been written.
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub fn get_ref(&self) -> &W {
        match &self.encoder {
            Encoder::Plain(out) => out,
            Encoder::Gzip(encoder) => encoder.get_ref(),
            Encoder::Xz(encoder) => encoder.inner(),
        }
    }

    /// Ends the archive.
    pub fn finish(self) -> io::Result<W> {
        let mut out = match self.encoder {
            Encoder::Plain(out) => out,
            Encoder::Gzip(encoder) => encoder.finish()?,
            Encoder::Xz(encoder) => encoder.finish()?,
        };
        out.flush().map(|()| out)
    }
}

impl<W: Write> Write for Packer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_empty &= bytes.is_empty();
        match &mut self.encoder {
            Encoder::Plain(out) => out.write(bytes),
            Encoder::Gzip(encoder) => encoder.write(bytes),
            Encoder::Xz(encoder) => encoder.write(bytes),
        }
    }

    /// An archive is not flushed, so that its bytes do not depend on timing.
    fn flush(&mut self) -> io::Result<()> {
        if let Encoder::Plain(out) = &mut self.encoder { out.flush() } else { Ok(()) }
    }
}
