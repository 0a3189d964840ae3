//! The memory of one input, and the one rule for what to do when it runs short.
//!
//! A solver *reserves* memory here before it takes it. When the reservations outgrow the budget:
//!
//! 1. The stored blocks move to disk, and stay there.
//! 2. If that is not enough, or there is no disk, a ceiling is an error and a target is a warning.
//!
//! Only what one thread needs is reserved, and in the order of the input. Further threads live on
//! what is spare, and give way when it shrinks. So their number changes neither step.

use super::budget::{Budget, Ceiling, Origin, MIN_WORK_BYTES};
use super::error::{Error, Result, Warn, Warning};
use super::locks::lock;
use super::plan::Plan;
use super::store::disk::{Disk, NoDisk};
use super::store::Store;
use crate::size::Size;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Mutex;

/// Once the target is exceeded anyway, threads may add this fraction to what is reserved.
const OVERRUN_DIVISOR: usize = 4;

/// What memory is reserved for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// What is in the store. It counts only until that moves to disk.
    Blocks,
    /// A decoder's recent text.
    Window,
    /// quest's list.
    List,
    /// Buffers and tables.
    Work,
}

pub(crate) struct Memory<'a> {
    store: Store<'a>,
    warn: Warn<'a>,
    /// It is locked before the store.
    ledger: Mutex<Ledger>,
}

/// Memory that is set aside until this is dropped.
pub(crate) struct Reservation<'a> {
    memory: &'a Memory<'a>,
    purpose: Purpose,
    /// It changes only while the ledger is locked.
    bytes: AtomicUsize,
}

struct Ledger {
    budget: Budget,
    /// The plan that the store was made by.
    first_plan: Plan,
    /// The bytes for each `Purpose`.
    reserved: [usize; 4],
    blocks: BlocksAre,
    has_warned: bool,
}

enum BlocksAre {
    InMemory,
    OnDisk,
    /// They are in memory because no temporary file could be made.
    Stranded(NoDisk),
}

impl<'a> Memory<'a> {
    pub(crate) fn new(budget: Budget, disk: Option<&'a dyn Disk>, warn: Warn<'a>) -> Self {
        let first_plan = Plan::in_memory(budget.allowance());
        let ledger = Ledger {
            budget,
            first_plan,
            reserved: [0; 4],
            blocks: BlocksAre::InMemory,
            has_warned: false,
        };
        Self {
            store: Store::new(first_plan, disk),
            warn,
            ledger: ledger.into(),
        }
    }

    pub(crate) fn store(&self) -> &Store<'a> {
        &self.store
    }

    /// The sizes to work in now. They shrink as a decoder's window fills.
    pub(crate) fn plan(&self) -> Plan {
        let ledger = lock(&self.ledger);
        let bytes = ledger.limit().max(ledger.total()) - ledger.of(Purpose::Window);
        if matches!(ledger.blocks, BlocksAre::OnDisk) {
            Plan::on_disk(bytes)
        } else {
            Plan::in_memory(bytes)
        }
    }

    /// A reservation of no bytes yet.
    pub(crate) fn reservation(&'a self, purpose: Purpose) -> Reservation<'a> {
        Reservation {
            memory: self,
            purpose,
            bytes: AtomicUsize::new(0),
        }
    }

    pub(crate) fn reserve(&'a self, purpose: Purpose, bytes: usize) -> Result<Reservation<'a>> {
        let reservation = self.reservation(purpose);
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    /// The bytes that nothing has reserved, which further threads may use.
    pub(crate) fn spare(&self) -> usize {
        let ledger = lock(&self.ledger);
        ledger.limit_with_threads().saturating_sub(ledger.total())
    }

    /// What would be left if the blocks moved to disk. Only the first thread may count on it.
    pub(crate) fn room(&self) -> usize {
        let ledger = lock(&self.ledger);
        ledger.limit().saturating_sub(ledger.outside_the_store())
    }

    /// What the store holds that was never admitted. Threads that ran ahead may have stored chunks
    /// that lie after the last row.
    pub(crate) fn unreserved(&self) -> usize {
        let ledger = lock(&self.ledger);
        let reserved = ledger.of(Purpose::Blocks);
        self.store.used_bytes().saturating_sub(reserved)
    }

    /// Makes `bytes` of the spare memory really free. The store may still hold some that it once
    /// used.
    pub(crate) fn free_up(&self, bytes: usize) {
        let ledger = lock(&self.ledger);
        let others = ledger.outside_the_store() + bytes;
        self.store
            .trim_to(ledger.limit_with_threads().saturating_sub(others));
    }

    /// Applies the rule, once a reservation has grown.
    fn settle(&self, ledger: &mut Ledger) -> Result<()> {
        if ledger.total() > ledger.limit() {
            self.move_blocks_to_disk(ledger)?;
        }

        if let Some(ceiling) = ledger.budget.ceiling_exceeded_by(ledger.total()) {
            return Err(ledger.refusal(ceiling));
        }
        let expected = ledger.total().max(ledger.limit());
        if ledger.budget.is_exceeded_by(expected) && !ledger.has_warned {
            ledger.has_warned = true;
            (self.warn)(Warning::new(1, ledger.warning()));
        }

        self.store.trim_to(expected - ledger.outside_the_store());
        Ok(())
    }

    fn move_blocks_to_disk(&self, ledger: &mut Ledger) -> Result<()> {
        let can_move = matches!(ledger.blocks, BlocksAre::InMemory) && ledger.in_the_store() > 0;
        let Some(disk) = self.store.disk().filter(|_| can_move) else {
            return Ok(());
        };

        match disk.open() {
            Ok(()) => {
                self.store.move_to_disk()?;
                ledger.blocks = BlocksAre::OnDisk;
            }
            Err(no_disk) => {
                let ceiling = Ceiling::new(no_disk.max_bytes(), Origin::HalfOfMachine);
                ledger.budget = ledger.budget.under_unless_given(ceiling);
                ledger.blocks = BlocksAre::Stranded(no_disk);
            }
        }
        Ok(())
    }
}

impl Ledger {
    fn of(&self, purpose: Purpose) -> usize {
        self.reserved[purpose as usize]
    }

    fn in_the_store(&self) -> usize {
        match self.blocks {
            BlocksAre::OnDisk => 0,
            _ => self.first_plan.store_bytes(self.of(Purpose::Blocks)),
        }
    }

    fn outside_the_store(&self) -> usize {
        self.of(Purpose::Window) + self.of(Purpose::List) + self.of(Purpose::Work)
    }

    fn total(&self) -> usize {
        self.in_the_store() + self.outside_the_store()
    }

    fn below_the_ceiling(&self, bytes: usize) -> usize {
        let ceiling = self.budget.ceiling();
        ceiling.map_or(bytes, |ceiling| bytes.min(ceiling.allowance()))
    }

    /// The total to keep to. A large window raises it, since a solver needs some room too.
    fn limit(&self) -> usize {
        let allowance = self.budget.allowance();
        let beside_window = self.of(Purpose::Window) + MIN_WORK_BYTES.min(allowance);
        self.below_the_ceiling(allowance.max(beside_window))
    }

    fn limit_with_threads(&self) -> usize {
        if self.total() <= self.limit() {
            return self.limit();
        }
        self.below_the_ceiling(self.total() + self.total() / OVERRUN_DIVISOR)
    }

    /// What has outgrown the budget.
    fn culprit(&self) -> Purpose {
        let is_window_large = self.of(Purpose::Window) > self.budget.room_for_window();
        let is_list_large = self.of(Purpose::List) > self.in_the_store();
        match self.blocks {
            _ if is_window_large => Purpose::Window,
            BlocksAre::Stranded(_) if !is_list_large => Purpose::Blocks,
            _ if is_list_large => Purpose::List,
            _ => Purpose::Work,
        }
    }

    fn warning(&self) -> String {
        let target = Size(self.budget.target());
        let cause = match (self.culprit(), &self.blocks) {
            (Purpose::Blocks, BlocksAre::Stranded(no_disk)) => {
                return format!(
                    "keeping the data in memory, and so using more than {target}: {}",
                    no_disk.cause()
                );
            }
            (Purpose::Window, _) => "the compression window may make",
            (Purpose::List, _) => "the list of words makes",
            _ => "the input makes",
        };
        format!("{cause} foxen use more than {target} of memory; --memory sets a firm limit")
    }

    fn refusal(&self, ceiling: Ceiling) -> Error {
        let culprit = match (self.culprit(), &self.blocks) {
            (Purpose::Blocks, BlocksAre::Stranded(no_disk)) => {
                let cause = no_disk.cause();
                let message = format!("the input does not fit {ceiling}, and foxen {cause}");
                return Error::Temporary(io::Error::new(cause.kind(), message));
            }
            (Purpose::Window, _) => "the compression window",
            (Purpose::List, _) => "the list of words",
            _ => "the input",
        };
        let message = format!("{culprit} does not fit {ceiling}; {}", ceiling.remedy());
        Error::MemoryLimit { message }
    }
}

impl Reservation<'_> {
    /// Fails if the memory cannot be had. It stays reserved even then, until this is dropped.
    pub(crate) fn resize(&self, bytes: usize) -> Result<()> {
        let mut ledger = lock(&self.memory.ledger);
        let old_bytes = self.bytes.swap(bytes, Ordering::Relaxed);
        let reserved = &mut ledger.reserved[self.purpose as usize];
        *reserved = *reserved - old_bytes + bytes;

        if bytes > old_bytes {
            self.memory.settle(&mut ledger)?;
        }
        Ok(())
    }

    pub(crate) fn grow_to(&self, bytes: usize) -> Result<()> {
        if bytes <= self.bytes.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.resize(bytes)
    }

    pub(crate) fn shrink_to(&self, bytes: usize) {
        let bytes = bytes.min(self.bytes.load(Ordering::Relaxed));
        self.resize(bytes).expect("only growth can fail");
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::size::MIB;
    use crate::solve::store::disk::FakeDisk;

    struct MissingDisk;

    impl Disk for MissingDisk {
        fn open(&self) -> Result<(), NoDisk> {
            Err(NoDisk::new(io::Error::other("has no disk"), 200 * MIB))
        }

        fn write(&self, _: u64, _: &[u8]) -> io::Result<()> {
            unreachable!()
        }

        fn read(&self, _: u64, _: &mut [u8]) -> io::Result<()> {
            unreachable!()
        }
    }

    /// The warnings and the error of a reservation that grows through `steps`, in MiB.
    fn grow(budget: Budget, disk: &dyn Disk, purpose: Purpose, steps: &[usize]) -> Vec<String> {
        let said = Mutex::new(Vec::new());
        let warn = |warning: Warning| lock(&said).push(warning.message);
        let memory = Memory::new(budget, Some(disk), &warn);
        let reservation = memory.reservation(purpose);

        let grown = steps
            .iter()
            .try_for_each(|mib| reservation.resize(mib * MIB));
        let mut said = lock(&said).clone();
        said.extend(grown.err().map(|error| error.to_string()));
        said
    }

    #[test]
    fn blocks_move_to_disk_without_a_word_and_then_take_no_memory() {
        let disk = FakeDisk::default();
        let memory = Memory::new(Budget::given(16 * MIB), Some(&disk), &|_| panic!());
        let all = memory.spare();

        let blocks = memory.reserve(Purpose::Blocks, 4 * MIB).unwrap();
        assert!(memory.spare() <= all - 4 * MIB);

        blocks.resize(500 * MIB).unwrap();
        assert_eq!(memory.spare(), all);
    }

    #[test]
    fn a_given_budget_is_firm() {
        let given = Budget::given(32 * MIB);
        assert_eq!(
            grow(given, &FakeDisk::default(), Purpose::List, &[20, 30]),
            ["the list of words does not fit --memory 32M; give a larger --memory"]
        );
        assert_eq!(
            grow(given, &MissingDisk, Purpose::Blocks, &[20, 30]),
            ["the input does not fit --memory 32M, and foxen has no disk"]
        );
    }

    #[test]
    fn the_default_is_a_target_with_one_warning() {
        let disk = FakeDisk::default();
        assert!(grow(Budget::DEFAULT, &disk, Purpose::Window, &[50]).is_empty());
        assert_eq!(
            grow(Budget::DEFAULT, &disk, Purpose::Window, &[51, 128]),
            ["the compression window may make foxen use more than 64M of memory; --memory sets a firm limit"]
        );
        assert_eq!(
            grow(Budget::DEFAULT, &disk, Purpose::List, &[60, 900]),
            ["the list of words makes foxen use more than 64M of memory; --memory sets a firm limit"]
        );
    }

    #[test]
    fn with_no_disk_the_default_goes_on_up_to_half_of_the_machine() {
        let warning = "keeping the data in memory, and so using more than 64M: has no disk";
        let said = |steps| grow(Budget::DEFAULT, &MissingDisk, Purpose::Blocks, steps);
        assert_eq!(said(&[60, 190]), [warning]);

        let [first, second] = &said(&[60, 195])[..] else {
            panic!("expected a warning and an error");
        };
        assert_eq!(first, warning);
        assert!(second.contains("half the machine's memory"), "{second}");
    }

    #[test]
    fn a_given_budget_may_be_more_than_half_of_the_machine() {
        let given = Budget::given(300 * MIB);
        assert!(grow(given, &MissingDisk, Purpose::Blocks, &[280]).is_empty());
    }
}
