//! Pieces of work shared among threads, and handed on in order: `Host::in_order`.
//!
//! The calling thread alone fills pieces and finishes them, so it alone reads and writes, and no
//! other thread ever waits for input. In between, it works on pieces as its helpers do.

use crate::solve::io::error::Result;
use crate::solve::support::allocation::ACCOUNT;
use crossbeam_channel::unbounded;
use std::collections::VecDeque;
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};
use std::thread;

const STACK: usize = 1 << 19;

/// Works on `threads` threads for as long as that number `is_right`. Returns false if it has
/// paused, with every piece that was filled finished, because that is no longer so.
pub(super) fn in_order<S: Default, P: Default + Send>(
    threads: usize,
    is_right: impl Fn() -> bool,
    fill: &mut impl FnMut(&mut P, bool) -> Result<bool>,
    work: &(impl Fn(&mut S, &mut P) -> Result<()> + Sync),
    finish: &mut impl FnMut(&mut P) -> Result<bool>,
) -> Result<bool> {
    let work = |scratch: &mut S, (number, mut piece): (usize, Box<P>)| {
        let outcome = shared(|| work(scratch, &mut piece));
        (number, piece, outcome)
    };
    let account = &ACCOUNT.with_borrow(Clone::clone);
    thread::scope(|scope| {
        let ((to_helpers, filled), (to_caller, worked)) = (unbounded(), unbounded());
        // A place for each piece under way, from number `first` on, which it takes once it is done.
        let (mut under_way, mut first) = (VecDeque::new(), 0);
        let (mut scratch, mut spares, mut started, mut is_pausing) =
            (S::default(), vec![], 1, false);
        loop {
            while !is_pausing && under_way.len() < if threads > 1 { 2 * threads + 1 } else { 1 } {
                let mut piece: Box<P> = spares.pop().unwrap_or_default();
                if !fill(&mut piece, under_way.is_empty())? {
                    spares.push(piece);
                    break;
                }
                let _ = to_helpers.send((first + under_way.len(), piece));
                under_way.push_back(None);
                is_pausing = !is_right();
                if started < threads.min(under_way.len()) {
                    let (filled, to_caller) = (filled.clone(), to_caller.clone());
                    // If the system has no more threads to give, fewer do the work.
                    let _ =
                        thread::Builder::new()
                            .stack_size(STACK)
                            .spawn_scoped(scope, move || {
                                ACCOUNT.set(account.clone());
                                let mut scratch = S::default();
                                filled
                                    .iter()
                                    .try_for_each(|it| to_caller.send(work(&mut scratch, it)).ok())
                            });
                    started += 1;
                }
            }
            while let Some(None) = under_way.front() {
                let own = || filled.try_recv().map(|piece| work(&mut scratch, piece));
                let done = worked
                    .try_recv()
                    .or_else(|_| { own }())
                    .or_else(|_| worked.recv());
                let (number, piece, outcome) = done.expect("this thread holds a sender");
                under_way[number - first] = Some((piece, outcome));
            }
            let Some((mut piece, outcome)) = under_way.pop_front().flatten() else {
                return Ok(!is_pausing);
            };
            outcome.unwrap_or_else(|panic| resume_unwind(panic))?;
            if !finish(&mut piece)? {
                return Ok(true);
            }
            spares.push(piece);
            (first, is_pausing) = (first + 1, is_pausing || !is_right());
        }
    })
}

/// A panic, too, is handed on in its turn, so that nobody waits for its piece. This is out of line
/// so that a profile shows how much of the work is shared.
#[inline(never)]
fn shared<T>(work: impl FnOnce() -> T) -> thread::Result<T> {
    catch_unwind(AssertUnwindSafe(work))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;
    use std::cell::Cell;
    use std::sync::Barrier;

    /// The numbers below 100 that were finished, and how it ended.
    fn run(
        threads: usize,
        work: impl Fn(usize) -> Result<()> + Sync,
    ) -> (Vec<usize>, Result<bool>) {
        let (mut numbers, mut finished, under_way) = (0..100, Vec::new(), Cell::new(0));
        let outcome = in_order(
            threads,
            || true,
            &mut |piece: &mut usize, is_idle| {
                assert!(is_idle == (under_way.get() == 0) && under_way.get() <= 2 * threads);
                let is_filled = numbers.next().map(|number| *piece = number).is_some();
                under_way.set(under_way.get() + usize::from(is_filled));
                Ok(is_filled)
            },
            &|(), piece| work(*piece),
            &mut |piece| {
                under_way.set(under_way.get() - 1);
                finished.push(*piece);
                Ok(true)
            },
        );
        (finished, outcome)
    }

    #[test]
    fn that_many_threads_work_at_once_and_pieces_end_in_order() {
        for threads in [1, 2, 5] {
            // The first pieces end only once each of them has a thread.
            let barrier = Barrier::new(threads);
            let (finished, outcome) =
                run(threads, |at| Ok(_ = (at < threads).then(|| barrier.wait())));
            assert!(finished.into_iter().eq(0..100) && outcome.unwrap());
        }
    }

    #[test]
    fn the_first_failure_in_order_is_reported_whichever_comes_first() {
        let barrier = Barrier::new(2);
        let (finished, outcome) = run(3, |at| match at {
            40 | 42 => Err((barrier.wait(), Error::invalid(at as u64, String::new())).1),
            _ => Ok(()),
        });
        assert!(finished.len() == 40 && matches!(outcome, Err(Error::Invalid { line: 40, .. })));
    }
}
