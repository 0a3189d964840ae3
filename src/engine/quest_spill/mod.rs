//! quest's words within a memory budget.
//!
//! They stay in memory for as long as they fit beside the list and the log. Past that they are
//! sorted and written as a run, and a fresh table takes the next ones. Merging the runs ranks them,
//! and the answer is dealt from the merged run into list order. The list itself never leaves
//! memory: this file only ends stretches early, so that their logs fit too.

mod on_disk;
mod run;

use self::on_disk::{OnDisk, Sorting};
use super::error::Fault;
use super::threads::Threads;
use crate::budget::Allowance;
use crate::files::progress::Progress;
use crate::files::temporary::Store;
use crate::solve::quest::stretch::Stretch;
use crate::solve::quest::vocabulary::{InMemory, Vocabulary, WORD_WEIGHT};
use crate::solve::support::interner::BATCH;
use crate::solve::support::pages::Pages;
use crate::{Error, Warning};

const MOST_BLOCK: usize = 1 << 16;
/// What sorting takes for each word, in the place of the index. Room is kept to sort half of them.
const BYTES_TO_RANK: usize = 9;
/// Sorting fewer words earns no second thread.
const LEAST_FOR_A_THREAD: usize = 1 << 12;
/// A stretch has at least one step for this many words, to pay for its passes over them.
const WORDS_PER_STEP: usize = 8;

pub(crate) struct Budgeted {
    allowance: Allowance,
    threads: Threads,
    store: Store,
    /// The words whose ids follow those on disk.
    in_memory: InMemory,
    on_disk: Option<OnDisk>,
    /// False once no temporary file could be made.
    has_disk: bool,
    /// The list's numbers have passed the allowance, which then holds for the text alone.
    is_over: bool,
    /// How many of the words that began this stretch were further copies, if that is known.
    repeats: Option<usize>,
    /// The last stretch gave equal words one rank.
    knows_copies: bool,
    warnings: Vec<Warning>,
}

impl Budgeted {
    pub(crate) fn new(allowance: Allowance, threads: Threads, progress: &Progress) -> Self {
        Self {
            store: Store::new(MOST_BLOCK.min(allowance.bytes() / 256), progress),
            allowance,
            threads,
            in_memory: InMemory::default(),
            on_disk: None,
            has_disk: true,
            is_over: false,
            repeats: None,
            knows_copies: false,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    fn warn(&mut self, stretch: &Stretch, message: String) {
        self.warnings.push(Warning { line: stretch.line(), message });
    }

    /// The memory that is not the store's.
    fn room(&self) -> usize {
        let store = self.on_disk.as_ref().map_or(0, |_| self.store.bytes());
        self.allowance.bytes().saturating_sub(store)
    }

    /// The memory for text, beside `numbers` bytes of the list and the log.
    fn room_beside(&self, numbers: usize) -> usize {
        self.room().saturating_sub(if self.is_over { 0 } else { numbers })
    }

    /// Warns, once, if the list's numbers need `bytes` and that is too much.
    fn note_list(&mut self, bytes: usize, stretch: &Stretch) {
        if bytes > self.room() && !self.is_over && self.has_disk {
            self.is_over = true;
            let words = stretch.most_len();
            let message = format!(
                "a list of {words} words or more does not fit --memory; going on with more"
            );
            self.warn(stretch, message);
        }
    }

    fn move_to_disk(&mut self, stretch: &Stretch) -> Result<(), Fault> {
        if !self.has_disk || self.in_memory.count() == 0 {
            return Ok(());
        }
        if let Err(error) = self.store.open() {
            self.has_disk = false;
            self.warn(stretch, format!("going on in memory, past --memory: {error}"));
            return Ok(());
        }
        let words = std::mem::take(self.in_memory.interner());
        let to_sort =
            words.bytes_after(0, 0).0 + self.store.bytes() + BYTES_TO_RANK * words.count();
        // A second table of words raises no peak while it takes less than playing will add.
        let spare = stretch.least_bytes_to_play(stretch.most_len()) - 4 * stretch.most_len();
        let may_overlap = self.is_over && words.count() >= LEAST_FOR_A_THREAD && to_sort <= spare;
        let sorting = if may_overlap && self.threads.has_second() {
            Sorting::Meanwhile
        } else if self.is_over || to_sort <= self.room_beside(stretch.bytes_after(0)) {
            Sorting::AtOnce
        } else {
            Sorting::InHalves
        };
        self.on_disk.get_or_insert_with(|| OnDisk::new(self.store.clone())).add(words, sorting)
    }

    /// The merge finds equal words too, and sooner. It takes an id for each, so that way is only
    /// for a list that has passed the allowance already.
    fn is_hashing(&self, stretch: &Stretch) -> bool {
        !(self.is_over && self.on_disk.is_some()) && self.in_memory.needs_index(stretch)
    }

    /// Whether the text can stay in memory while `stretch` is played.
    fn fits_beside_play(&mut self, stretch: &Stretch) -> Result<bool, Fault> {
        let count = self.count();
        let (text, _) = self.in_memory.interner().bytes_after(0, 0);
        let copies = self.in_memory.interner().copies().len();
        let held = text + if stretch.needs_order() || copies > 0 { 4 * count } else { 0 };
        let fits = |repeats| held <= self.room_beside(stretch.bytes_to_play(count, repeats));
        Ok(fits(stretch.most_len()) || fits(stretch.repeats(count, None)? + copies))
    }
}

impl Vocabulary for Budgeted {
    type Error = Fault;

    fn number(
        &mut self,
        words: &[&[u8]],
        ids: &mut [u32; BATCH],
        stretch: &Stretch,
    ) -> Result<(), Fault> {
        self.note_list(stretch.least_bytes_to_play(self.count()), stretch);
        let text = words.iter().map(|word| word.len()).sum();
        let (held, index) = self.in_memory.interner().bytes_after(words.len(), text);
        let index = if self.is_hashing(stretch) { index } else { 0 };
        let to_move = BYTES_TO_RANK * (self.in_memory.count() + words.len()) / 2;
        let store = if self.on_disk.is_some() { 0 } else { self.store.bytes() };
        if held + index.max(to_move + store) > self.room_beside(stretch.bytes_after(BATCH)) {
            self.move_to_disk(stretch)?;
        }
        match self.is_hashing(stretch) {
            true => self.in_memory.interner().intern(words, ids),
            false => self.in_memory.interner().append(words, ids),
        }?;
        let first = self.on_disk.as_ref().map_or(0, OnDisk::count) as u32;
        ids[..words.len()].iter_mut().for_each(|id| *id += first);
        Ok(())
    }

    fn count(&self) -> usize {
        self.in_memory.count() + self.on_disk.as_ref().map_or(0, OnDisk::count)
    }

    fn weight(&self) -> usize {
        let on_disk = |words: &OnDisk| words.text_bytes() + WORD_WEIGHT * words.count();
        self.in_memory.weight() + self.on_disk.as_ref().map_or(0, on_disk)
    }

    fn must_end(&self, stretch: &Stretch) -> bool {
        if self.is_over || !self.has_disk || stretch.steps() < stretch.most_len() / WORDS_PER_STEP {
            return false;
        }
        let repeats = match self.repeats {
            _ if !stretch.looks_up() => 0,
            Some(at_start) => at_start + stretch.steps(),
            None => stretch.most_len(),
        };
        let room = self.allowance.bytes().saturating_sub(self.store.bytes());
        // The first keeps room for text while reading, and the second for one more batch.
        stretch.bytes_after(BATCH) > room / 2
            || stretch.bytes_to_play(self.count(), repeats) > room / 64 * 63
    }

    fn rank(&mut self, stretch: &Stretch) -> Result<Option<Pages<u32>>, Fault> {
        self.in_memory.interner().drop_index();
        self.knows_copies = stretch.looks_up();
        if self.on_disk.is_some() || !self.fits_beside_play(stretch)? {
            self.move_to_disk(stretch)?;
        }
        let memory = self.room_beside(stretch.bytes_after(0));
        let Some(on_disk) = &mut self.on_disk else { return Ok(self.in_memory.rank(stretch)?) };
        let ranks = on_disk.rank(memory)?;
        let count = self.count();
        if !self.is_over && stretch.bytes_to_play(count, stretch.most_len()) > self.room() {
            self.note_list(
                stretch.bytes_to_play(count, stretch.repeats(count, Some(&ranks))?),
                stretch,
            );
        }
        Ok(Some(ranks))
    }

    fn keep(&mut self, list: &mut [u32]) -> Result<(), Fault> {
        match &mut self.on_disk {
            Some(on_disk) => on_disk.keep(list)?,
            None => self.in_memory.keep(list)?,
        }
        let is_exact = self.knows_copies || self.on_disk.is_some();
        self.repeats = is_exact.then(|| list.len() - self.count());
        Ok(())
    }

    fn spell(
        &mut self,
        list: Pages<u32>,
        mut take: impl FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Fault> {
        let numbers = if self.is_over { list.bytes() + 4 * self.count() } else { 0 };
        let memory = self.room().saturating_add(numbers);
        match &mut self.on_disk {
            Some(on_disk) => on_disk.spell(list, memory, |word| Ok(take(word)?)),
            None => Ok(self.in_memory.spell(list, take)?),
        }
    }
}
