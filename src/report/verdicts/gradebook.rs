//! A record for each file, as CSV.

use std::io::{self, Write};

use crate::report::figure::spreadsheet_text;

/// A cell that a spreadsheet would take for a formula begins with `'`, and one that is not known is empty.
pub(super) fn write_gradebook<const N: usize>(
    out: &mut dyn Write,
    heading: [&str; N],
    records: impl Iterator<Item = [Option<String>; N]>,
) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(heading)?;
    for cells in records {
        csv.write_record(cells.map(|cell| spreadsheet_text(&cell.unwrap_or_default())))?;
    }
    csv.flush()
}
