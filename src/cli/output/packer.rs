//! Writing gzip and xz, where the name of an output asks for it.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzWriter};

use crate::format::archive::Packing;

/// The default of `xz`, which is 6, is many times slower and takes 94 MiB.
const XZ_LEVEL: u32 = 2;

/// The packing that the end of a name asks for, in any letter case.
pub fn packing_of(path: &Path) -> Option<Packing> {
    let end = path.extension()?;
    Packing::ALL.into_iter().find(|packing| end.eq_ignore_ascii_case(packing.extension()))
}

/// Whether the end of a name asks for a packing that the lab does not write.
pub fn is_packed_otherwise(path: &Path) -> bool {
    let ends = ["bz2", "zst", "lzma", "lz4", "zip", "7z"];
    path.extension().is_some_and(|end| ends.iter().any(|other| end.eq_ignore_ascii_case(other)))
}

/// A writer that packs what it gets, or passes it on. It must be [finished](Packer::finish).
pub struct Packer<W: Write> {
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
