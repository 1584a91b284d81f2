//! Keeps the counter within its memory limit by asking before it allocates.
//!
//! Every vector whose size depends on the number of states grows through a [`Lease`], which gives
//! its bytes back when it is dropped.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::run::{ByteSize, Stop};

/// The bytes in use by all threads, and their limit.
pub(super) struct MemoryMeter {
    limit: u64,
    used: AtomicU64,
}

impl MemoryMeter {
    /// A meter for at most `limit` bytes, of which `taken` are gone already.
    pub fn new(limit: u64, taken: u64) -> Self {
        // The program itself takes a few megabytes, and the allocator keeps freed blocks for a while.
        let margin = (limit / 4).min(8 << 20) + limit / 8;
        Self { limit, used: AtomicU64::new(taken + margin) }
    }

    /// A lease of no bytes yet.
    pub fn lease(&self) -> Lease<'_> {
        Lease { meter: self, bytes: 0 }
    }
}

/// The bytes of some vectors that are dropped together with it.
pub(super) struct Lease<'m> {
    meter: &'m MemoryMeter,
    bytes: u64,
}

impl Lease<'_> {
    /// The reason to give when something does not fit.
    pub fn exhausted(&self) -> Stop {
        Stop::Memory(ByteSize(self.meter.limit))
    }

    /// Makes room for `extra` more items, at least doubling a vector that has to grow.
    #[inline(always)]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, extra: usize) -> Result<(), Stop> {
        if extra <= items.capacity() - items.len() { Ok(()) } else { self.grow(items, extra) }
    }

    /// Lengthens `items` to `len` with default values, unless it is longer already.
    #[inline(always)]
    pub fn lengthen<T: Clone + Default>(
        &mut self,
        items: &mut Vec<T>,
        len: usize,
    ) -> Result<(), Stop> {
        if let Some(extra @ 1..) = len.checked_sub(items.len()) {
            self.reserve(items, extra)?;
            items.resize(len, T::default());
        }
        Ok(())
    }

    /// An empty vector with room for exactly `capacity` items.
    pub fn vector<T>(&mut self, capacity: usize) -> Result<Vec<T>, Stop> {
        let mut items = Vec::new();
        self.reserve(&mut items, capacity)?;
        Ok(items)
    }

    /// A copy of `items` with no room to spare.
    pub fn copy<T: Clone>(&mut self, items: &[T]) -> Result<Vec<T>, Stop> {
        let mut copy = self.vector(items.len())?;
        copy.extend_from_slice(items);
        Ok(copy)
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, extra: usize) -> Result<(), Stop> {
        let capacity = (items.len() + extra).max(2 * items.capacity());
        let bytes = ((capacity - items.capacity()) * size_of::<T>()) as u64;
        self.bytes += bytes;
        if self.meter.used.fetch_add(bytes, Relaxed) + bytes > self.meter.limit {
            return Err(self.exhausted());
        }
        items.try_reserve_exact(capacity - items.len()).map_err(|_| self.exhausted())
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.meter.used.fetch_sub(self.bytes, Relaxed);
    }
}
