//! Where results go: standard output, or a file that only a finished result replaces.

pub mod packer;

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;

use self::packer::{Packer, is_packed_otherwise, packing_of};
use super::claims;
use super::exit::tell;
use crate::format::archive::Packing;
use crate::format::{Format, Record};
use crate::os::{Draft, is_device_path};
use crate::puzzle::Outcome;

/// How long a result may wait in the buffer of a stream.
const FLUSH_EVERY: Duration = Duration::from_millis(50);
const BUFFER: usize = 1 << 16;
const STANDARD: &str = "standard output";

/// The `-o` option.
#[derive(Args, Clone, Debug, Default)]
pub struct OutputArgs {
    /// Write to this file, which only a finished result replaces; .gz and .xz are compressed
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputArgs {
    /// Opens the output. Do this before the work, so that a bad path costs no time.
    pub fn open(&self) -> Result<Output> {
        Output::open("-o", self.output.as_deref())
    }

    /// Opens the file of `--report`, if there is one. It must not be the output as well.
    pub fn open_report(&self, path: Option<&Path>) -> Result<Option<Output>> {
        self.open_beside("--report", path)
    }

    /// As [`OutputArgs::open_report`], for the file of any `option`.
    pub fn open_beside(&self, option: &str, path: Option<&Path>) -> Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        if path == Path::new("-") && self.output.as_deref().is_none_or(|output| output == path) {
            bail!("the output already goes to -: give {option} a file of its own");
        }
        Output::open(option, Some(path)).map(Some)
    }
}

/// Every output that has been opened, for [`cut_all_short`].
static SINKS: Mutex<Vec<Shared>> = Mutex::new(Vec::new());

/// An open output. If it is dropped before [`Output::finish`], its file stays as it was.
pub struct Output {
    /// The piece being written. The sink gets it whole, unless it outgrows the buffer.
    piece: BufWriter<Shared>,
    name: String,
    is_terminal: bool,
}

#[derive(Clone)]
struct Shared(Arc<Mutex<Sink>>);

struct Sink {
    target: Target,
    name: String,
    /// What ends the output if the run is cut short.
    last_record: Option<Record>,
}

enum Target {
    /// Something that is read as it is written. A thread flushes it now and then.
    Stream(Buffered<Box<dyn Write + Send>>),
    File(Buffered<Draft>),
    Ended,
}

type Buffered<W> = BufWriter<Packer<W>>;

fn buffered<W: Write>(out: W, packing: Option<Packing>) -> io::Result<Buffered<W>> {
    Ok(BufWriter::with_capacity(BUFFER, Packer::new(out, packing)?))
}

/// Writes out what is held back, and the end of an archive.
fn drained<W: Write>(out: Buffered<W>) -> io::Result<W> {
    out.into_inner()?.finish()
}

impl Target {
    fn stream(sink: impl Write + Send + 'static, packing: Option<Packing>) -> io::Result<Self> {
        Ok(Target::Stream(buffered(Box::new(sink) as _, packing)?))
    }

    fn at(path: &Path) -> io::Result<Self> {
        let packing = packing_of(path);
        // A device, a pipe or a name for an open file cannot be replaced, so it is written as it is.
        let is_open_file = is_device_path(path);
        if is_open_file || fs::metadata(path).is_ok_and(|meta| !meta.is_file()) {
            return Target::stream(File::options().append(true).open(path)?, packing);
        }
        Ok(Target::File(buffered(Draft::beside(path)?, packing)?))
    }

    fn draft(&self) -> Option<&Draft> {
        if let Target::File(file) = self { Some(file.get_ref().get_ref()) } else { None }
    }

    /// Ends the writing, and returns the draft if it is that of a file.
    fn close(self) -> io::Result<Option<Draft>> {
        match self {
            Target::Stream(stream) => drained(stream).map(|_| None),
            Target::File(file) => drained(file).map(Some),
            Target::Ended => Err(ended()),
        }
    }

    fn writer(&mut self) -> io::Result<&mut dyn Write> {
        match self {
            Target::Stream(stream) => Ok(stream),
            Target::File(file) => Ok(file),
            Target::Ended => Err(ended()),
        }
    }
}

impl Sink {
    fn end<T>(&mut self, save: fn(&mut Draft) -> io::Result<T>) -> Result<Option<T>> {
        let closed = mem::replace(&mut self.target, Target::Ended).close();
        let Some(mut draft) = closed.with_context(|| failure(&self.name))? else { return Ok(None) };
        claims::check()?;
        save(&mut draft).map(Some).with_context(|| failure(&self.name))
    }

    fn abandon(&mut self) -> Result<()> {
        // Even an empty archive has bytes, but they are not worth keeping.
        let is_empty = matches!(&self.target, Target::File(file) if file.buffer().is_empty() && file.get_ref().is_empty());
        if let Some(partial) =
            self.end(if is_empty { |_| Ok(None) } else { Draft::save_as_partial })?.flatten()
        {
            let (name, partial) = (&self.name, partial.display());
            tell(format_args!("{name} was not written; the unfinished result is in {partial}"));
        }
        Ok(())
    }
}

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).target.writer()?.write_all(bytes).map(|()| bytes.len())
    }

    /// The sink keeps its own buffer: see [`Output::flush`].
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output {
    /// Opens the file of an `option`, or standard output for `None` and `-`.
    fn open(option: &str, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            claims::stdout()?;
            let (name, is_terminal) = (STANDARD.to_owned(), io::stdout().is_terminal());
            return Ok(Output::new(Target::stream(io::stdout(), None)?, name, is_terminal));
        };
        if is_packed_otherwise(path) {
            bail!("{option} {}: the lab compresses only as .gz and .xz", claims::shown(path));
        }
        claims::output(option, path)?;
        let name = path.display().to_string();
        let target = Target::at(path).with_context(|| failure(&name))?;
        if let Some(draft) = target.draft() {
            claims::output(&format!("{option}'s unfinished result"), &draft.partial())?;
        }
        Ok(Output::new(target, name, false))
    }

    fn new(target: Target, name: String, is_terminal: bool) -> Self {
        let is_stream = matches!(target, Target::Stream(_));
        let sink =
            Shared(Arc::new(Mutex::new(Sink { target, name: name.clone(), last_record: None })));
        lock(&SINKS).push(sink.clone());
        if is_stream {
            let sink = sink.clone();
            std::thread::spawn(move || {
                // A failure here shows again at a later write, which reports it.
                while lock(&sink.0).target.writer().and_then(Write::flush).is_ok() {
                    std::thread::sleep(FLUSH_EVERY);
                }
            });
        }
        Output { piece: BufWriter::with_capacity(BUFFER, sink), name, is_terminal }
    }

    /// Whether a person is watching this output.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether this is standard output.
    pub fn is_standard(&self) -> bool {
        self.name == STANDARD
    }

    /// Writes one piece, such as a solution. It reaches a reader within a moment.
    pub fn write<T>(&mut self, piece: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
        let written = piece(&mut self.piece).and_then(|value| self.piece.flush().map(|()| value));
        written.with_context(|| failure(&self.name))
    }

    /// Lets a reader have now what has been written.
    pub fn flush(&mut self) -> Result<()> {
        self.sink().target.writer().and_then(Write::flush).with_context(|| failure(&self.name))
    }

    /// Sets the JSON result that ends the output if the run is cut off at its memory limit.
    pub fn if_cut_short(&mut self, record: Record) {
        self.sink().last_record = Some(record);
    }

    /// Ends a finished result, which now replaces the file.
    pub fn finish(self) -> Result<()> {
        self.sink().end(Draft::save).map(drop)
    }

    /// Ends the answer to a puzzle. "No solution" replaces the file only in JSON, which can say so.
    pub fn conclude(self, outcome: &Outcome, format: Format) -> Result<()> {
        match outcome {
            Outcome::Solved => self.finish(),
            Outcome::Impossible(_) if format == Format::Json => self.finish(),
            _ => self.abandon(),
        }
    }

    /// Ends a result that says itself if it is unfinished. Then it may make a file, but replaces none.
    pub fn finish_or_salvage(self, is_finished: bool) -> Result<()> {
        let replaces = self.sink().target.draft().is_some_and(Draft::replaces);
        if is_finished || !replaces { self.finish() } else { self.abandon() }
    }

    /// Ends an unfinished result. The file stays as it was, and what was written goes to `FILE.partial`.
    pub fn abandon(self) -> Result<()> {
        self.sink().abandon()
    }

    fn sink(&self) -> MutexGuard<'_, Sink> {
        lock(&self.piece.get_ref().0)
    }
}

impl Drop for Output {
    /// Even a run that fails leaves its last solution whole: a stream is flushed as it is dropped.
    fn drop(&mut self) {
        self.sink().target = Target::Ended;
    }
}

/// Whether outputs were opened, and the run is done with them all.
pub fn are_all_ended() -> bool {
    let sinks = lock(&SINKS);
    !sinks.is_empty() && sinks.iter().all(|sink| matches!(lock(&sink.0).target, Target::Ended))
}

/// Abandons every output after its last whole piece. Whoever writes to one later waits for the exit.
pub fn cut_all_short() {
    for sink in lock(&SINKS).iter() {
        let mut sink = lock(&sink.0);
        if let Some(record) = sink.last_record.take() {
            let _ = sink.target.writer().and_then(|out| record.write(out));
        }
        let _ = sink.abandon();
        mem::forget(sink);
    }
}

fn ended() -> io::Error {
    io::Error::other("the output has ended")
}

fn failure(name: &str) -> String {
    format!("cannot write to {name}")
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
