//! How far a kernel has come in a chunk.

/// A kernel always stops at the start of a line, so another can go on from there.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// The bytes of the input that have been answered.
    pub(super) read: usize,
    /// The bytes of those answers.
    pub(super) written: usize,
    pub(super) rows: u64,
    pub(super) blank_lines: u64,
}
