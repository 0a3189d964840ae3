//! Round and round we go.
//!
//! Reversing the circle is a join of passers with receivers, and its cost is cache misses. So it
//! goes in four tight passes, each of which fetches ahead for itself: read the rows, index the
//! receivers, look up the passers, and write.

pub(crate) mod circle;
pub(crate) mod flaw;
pub(crate) mod lookup;
pub(crate) mod pairs;
pub(crate) mod rows;

use self::circle::Circle;
use crate::solve::io::count::Count;
use crate::solve::io::error::Result;
use crate::solve::io::lines::Lines;
use crate::solve::io::output::Output;

/// Solves in memory. Nothing is written unless the whole input is valid.
pub(crate) fn solve(lines: &mut Lines, output: &mut Output) -> Result<()> {
    let mut count = Count::read(lines)?;
    let mut circle = Circle::expecting(count.left());
    let read = rows::read(lines, &mut count, |row| circle.add(row).map(drop));
    circle.reverse(read, None, |places, look_up| look_up(places))?.write(output)?;
    output.flush()
}
