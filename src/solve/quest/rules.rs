//! The readings of the statement.

/// Which reading of The Final Quest to follow. The default, with every field off, is the
/// reading of most public solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// `Sort` follows JavaScript's `localeCompare` for English, not byte order.
    pub dictionary_sort: bool,
    /// `Put w len` appends, as `Put w len+1` does.
    pub append_at_length: bool,
    /// `Delete -1` is skipped, and does not remove the first word.
    pub no_negative_delete: bool,
    /// A line that is no command is skipped, and is not an error.
    pub skip_unknown: bool,
}

impl Rules {
    /// The position that `Delete index` removes from `len` words.
    pub(crate) fn deleted_position(self, index: i64, len: usize) -> Option<usize> {
        let position = usize::try_from(index + 1).ok()?;
        (position < len && !(self.no_negative_delete && index < 0)).then_some(position)
    }

    /// The position that the word of `Put word index` takes among `len` words.
    pub(crate) fn put_position(self, index: i64, len: usize) -> Option<usize> {
        let index = usize::try_from(index).ok()?;
        if self.append_at_length && index == len {
            return Some(len);
        }
        index.checked_sub(1).filter(|&position| position <= len)
    }
}
