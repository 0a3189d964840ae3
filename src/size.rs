//! Amounts of memory, as `--memory` spells them.

use std::fmt;
use std::ops::Range;

pub(crate) const KIB: usize = 1 << 10;
pub(crate) const MIB: usize = 1 << 20;

/// Every size in this range fits in a `u64`.
const VALID_BYTES: Range<f64> = 1.0..1e18;

/// A number of bytes, which is shown in MiB if it is a whole number of them.
pub(crate) struct Size(pub(crate) usize);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            bytes if bytes.is_multiple_of(MIB) => write!(f, "{}M", bytes / MIB),
            bytes => write!(f, "{}K", bytes / KIB),
        }
    }
}

/// Reads `64M`, `1.5G`, `512KiB` or a number of bytes. Every unit is a power of 1024.
pub(crate) fn parse(text: &str) -> Result<u64, String> {
    match bytes_in(text) {
        Some(bytes) if VALID_BYTES.contains(&bytes) => Ok(bytes as u64),
        _ => Err("expected a size such as 64M or 2G".into()),
    }
}

fn bytes_in(text: &str) -> Option<f64> {
    let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
    let (number, unit) = text.split_at(unit_start);

    let number: f64 = number.trim().parse().ok()?;
    let unit_bytes: u64 = match unit.to_ascii_lowercase().as_str() {
        "" | "b" => 1,
        "k" | "kb" | "kib" => 1 << 10,
        "m" | "mb" | "mib" => 1 << 20,
        "g" | "gb" | "gib" => 1 << 30,
        "t" | "tb" | "tib" => 1 << 40,
        _ => return None,
    };
    Some(number * unit_bytes as f64)
}

pub(crate) fn in_mib(bytes: u64) -> f64 {
    bytes as f64 / MIB as f64
}
