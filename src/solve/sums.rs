//! Running totals.

/// Turns each of `counts` into the sum of those before it, and returns the sum of them all.
#[inline(always)]
pub(crate) fn into_starts(counts: &mut [u32]) -> u32 {
    let mut total = 0;
    for entry in counts {
        let count = *entry;
        *entry = total;
        total += count;
    }
    total
}
