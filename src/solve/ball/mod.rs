//! Round and round we go.
//!
//! Reversing the circle is a join of passers with receivers, and its cost is cache misses. Each
//! name is kept once, and rows go through in batches, so that many look-ups wait at the same time.

pub(crate) mod circle;
pub(crate) mod people;
pub(crate) mod rows;

use self::circle::Circle;
use crate::solve::io::count::Count;
use crate::solve::io::error::Result;
use crate::solve::io::lines::Lines;
use crate::solve::io::output::Output;

/// Solves in memory. Nothing is written unless the whole input is valid.
pub(crate) fn solve(lines: &mut Lines, output: &mut Output) -> Result<()> {
    let mut count = Count::read(lines)?;
    let mut circle = Circle::expecting(count.total);
    rows::read(lines, &mut count, |batch| circle.add(batch))?;
    circle.check_closed()?;
    circle.write(output)?;
    output.flush()
}
