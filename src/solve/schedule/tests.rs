//! Tests of sharing work among threads.

use super::*;
use crate::size::MIB;
use crate::solve::budget::Budget;
use crate::solve::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::Barrier;

const PIECES: usize = 100;

/// Its pieces are numbers. From `large_from` on, each needs most of the memory.
struct Counting {
    filled: usize,
    finished: Vec<usize>,
    large_from: usize,
}

impl Stage for Counting {
    type Piece = usize;

    fn needs(&self) -> Needs {
        let is_large = self.filled > self.large_from;
        Needs::default().per_thread(if is_large { 40 * MIB } else { MIB })
    }

    fn fill(&mut self, piece: &mut usize, is_idle: bool) -> Result<bool> {
        assert_eq!(is_idle, self.finished.len() == self.filled);
        if self.filled == PIECES {
            return Ok(false);
        }
        *piece = self.filled;
        self.filled += 1;
        Ok(true)
    }

    fn finish(&mut self, piece: &mut usize) -> Result<Flow> {
        self.finished.push(*piece);
        Ok(Flow::Continue)
    }
}

fn run(
    cores: &(dyn Fn() -> usize + Sync),
    large_from: usize,
    work: impl Fn(usize) -> Result<()> + Sync,
) -> (Vec<usize>, Result<()>) {
    let memory = Memory::new(Budget::DEFAULT, None, &drop);
    let mut stage = Counting {
        filled: 0,
        finished: Vec::new(),
        large_from,
    };
    let outcome = Host::new(&memory, cores).run(&mut stage, |(), piece| work(*piece));
    (stage.finished, outcome)
}

#[test]
fn that_many_threads_work_at_once_and_pieces_end_in_order() {
    for threads in [1, 2, 5] {
        // The first pieces end only once each of them has a thread.
        let barrier = Barrier::new(threads);
        let (finished, outcome) = run(&|| threads, PIECES, |piece| {
            if piece < threads {
                barrier.wait();
            }
            Ok(())
        });

        outcome.unwrap();
        assert!(finished.into_iter().eq(0..PIECES));
    }
}

#[test]
fn the_first_failure_in_order_is_reported_whichever_comes_first() {
    let barrier = Barrier::new(2);
    let (finished, outcome) = run(&|| 3, PIECES, |piece| {
        if piece == 40 || piece == 42 {
            barrier.wait();
            return Err(Error::invalid(piece as u64, String::new()));
        }
        Ok(())
    });

    assert_eq!(finished.len(), 40);
    assert!(matches!(outcome, Err(Error::Invalid { line: 40, .. })));
}

#[test]
fn pieces_that_leave_no_memory_for_helpers_are_worked_on_alone() {
    let caller = std::thread::current().id();
    let (finished, outcome) = run(&|| 8, 30, |piece| {
        assert!(piece < 30 || std::thread::current().id() == caller);
        Ok(())
    });

    outcome.unwrap();
    assert!(finished.into_iter().eq(0..PIECES));
}

#[test]
fn cores_that_come_free_are_taken_up() {
    let cores = AtomicUsize::new(1);
    let barrier = Barrier::new(4);
    let (finished, outcome) = run(&|| cores.load(SeqCst), PIECES, |piece| {
        match piece {
            10 => cores.store(4, SeqCst),
            11..15 => drop(barrier.wait()),
            _ => {}
        }
        Ok(())
    });

    outcome.unwrap();
    assert!(finished.into_iter().eq(0..PIECES));
}

#[test]
#[should_panic(expected = "on a helper")]
fn a_panic_reaches_the_calling_thread() {
    let caller = std::thread::current().id();
    let barrier = Barrier::new(2);
    let _ = run(&|| 2, PIECES, |piece| {
        if piece < 2 {
            barrier.wait();
        }
        assert!(std::thread::current().id() == caller, "on a helper");
        Ok(())
    });
}
