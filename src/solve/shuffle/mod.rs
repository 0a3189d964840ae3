//! Work that needs all the items with one key together, done in little memory and on any threads.
//!
//! A shuffle has three steps. Each is a loop over pieces that do not depend on one another.
//!
//! ```text
//!             1. split, by chunk        2. work, by part        3. merge back, by chunk
//!
//!             block      route          items      results      results    route      output
//! chunk 0     a c │ B    0 1 0          a c │ d    a′c′│ d′     a′c′│ B′   0 1 0      a′ B′ c′
//! chunk 1     d │ E F    1 0 1          B │ E F    B′│ E′F′     d′│ E′F′   1 0 1      E′ d′ F′
//! ```
//!
//! Here small letters belong to part 0 and capitals to part 1, and a′ is the result for a.
//!
//! 1. **Split.** A worker groups a chunk's items by *part*, and stores them as one *block* with a
//!    *section* for each part. It also stores the *route*: the part of each item, in their order.
//! 2. **Work.** A worker fetches one part's section of every block, and stores a result for each
//!    item, with a section for each chunk.
//! 3. **Merge back.** A worker fetches one chunk's section of every part's results. Following the
//!    route puts them in the original order.
//!
//! Items travel in two *lanes*. Those in `Lane::Questions` get a result each. Those in
//! `Lane::Facts` only inform the work on their part. ball uses both, and quest only questions.
//!
//! A *job* is a user of the shuffle. It gives a trait for each step: `Items` or a `Router` for the
//! split, `Work` for the work, and a `Spelling` for the merge.
//!
//! A part that is too large for memory is the input of a smaller shuffle: see `nested`.

mod catalog;
mod group;
mod merge;
mod nested;
mod part;
mod regroup;
mod results;
mod split;
mod work;

pub(crate) use self::catalog::{Lane, Section};
pub(crate) use self::group::{Grouper, Items};
pub(crate) use self::merge::{merge_back, Spelling, Verbatim};
pub(crate) use self::nested::{merge_into, split_again};
pub(crate) use self::part::{Loaded, Part, SCAN_BUFFER_BYTES};
pub(crate) use self::regroup::{split_pile, Router};
pub(crate) use self::results::{ResultWriter, Results};
pub(crate) use self::split::{Split, StoredBlock};
pub(crate) use self::work::{work_by_part, Work};

#[cfg(test)]
mod tests;
