//! What the kernels share.

/// How far a kernel has come. It always stops at the start of a line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    pub read: usize,
    pub written: usize,
    pub rows: u64,
    pub blank_lines: u64,
}
