//! The calling thread and its helpers, as a crew.

use super::crew::{shared_work, Crew};
use crate::size::KIB;
use crate::solve::error::Result;
use crossbeam_channel::{unbounded, Receiver, Sender};
use std::collections::VecDeque;
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};
use std::thread::{self, Scope};

/// `ulimit -v` counts all of a stack, used or not.
const STACK_BYTES: usize = 512 * KIB;

/// Dropping it sends the helpers home, and its scope then waits for them.
pub(super) struct Team<'scope, 'env, Scratch, Piece, Work> {
    scope: &'scope Scope<'scope, 'env>,
    work: &'scope Work,
    /// The calling thread's.
    scratch: Scratch,
    /// The threads that there are, with the calling one, and that there may be.
    threads: usize,
    max_threads: usize,
    to_do: Channel<Task<Piece>>,
    done: Channel<Done<Piece>>,
    /// A place for each piece under way, from `first_number` on, which it takes once it is done.
    places: VecDeque<Option<Done<Piece>>>,
    first_number: u64,
}

struct Channel<T> {
    sender: Sender<T>,
    receiver: Receiver<T>,
}

struct Task<Piece> {
    number: u64,
    piece: Box<Piece>,
}

struct Done<Piece> {
    task: Task<Piece>,
    /// A panic, too, is handed on in its turn.
    outcome: thread::Result<Result<()>>,
}

impl<T> Channel<T> {
    fn new() -> Self {
        let (sender, receiver) = unbounded();
        Self { sender, receiver }
    }
}

impl<Piece> Task<Piece> {
    fn carry_out(mut self, work: impl FnOnce(&mut Piece) -> Result<()>) -> Done<Piece> {
        let outcome = catch_unwind(AssertUnwindSafe(|| shared_work(|| work(&mut self.piece))));
        Done {
            task: self,
            outcome,
        }
    }
}

impl<'scope, 'env, Scratch, Piece, Work> Team<'scope, 'env, Scratch, Piece, Work>
where
    Scratch: Default,
    Piece: Send + 'scope,
    Work: Fn(&mut Scratch, &mut Piece) -> Result<()> + Sync,
{
    pub(super) fn new(
        scope: &'scope Scope<'scope, 'env>,
        max_threads: usize,
        work: &'scope Work,
    ) -> Self {
        Self {
            scope,
            work,
            scratch: Scratch::default(),
            threads: 1,
            max_threads,
            to_do: Channel::new(),
            done: Channel::new(),
            places: VecDeque::new(),
            first_number: 0,
        }
    }

    fn hire(&mut self) {
        let work = self.work;
        let to_do = self.to_do.receiver.clone();
        let done = self.done.sender.clone();
        let help = move || {
            let mut scratch = Scratch::default();
            for task in to_do {
                let finished = task.carry_out(|piece| work(&mut scratch, piece));
                if done.send(finished).is_err() {
                    break;
                }
            }
        };

        // If the system has no more threads to give, fewer do the work.
        let helper = thread::Builder::new().stack_size(STACK_BYTES);
        let _ = helper.spawn_scoped(self.scope, help);
        self.threads += 1;
    }

    /// Any piece that is done. Rather than wait for one, the calling thread works.
    fn any_done(&mut self) -> Done<Piece> {
        if let Ok(done) = self.done.receiver.try_recv() {
            return done;
        }
        if let Ok(task) = self.to_do.receiver.try_recv() {
            return task.carry_out(|piece| (self.work)(&mut self.scratch, piece));
        }
        self.done.receiver.recv().expect("the team has a sender")
    }
}

impl<'scope, Scratch, Piece, Work> Crew<Piece> for Team<'scope, '_, Scratch, Piece, Work>
where
    Scratch: Default,
    Piece: Send + 'scope,
    Work: Fn(&mut Scratch, &mut Piece) -> Result<()> + Sync,
{
    fn under_way(&self) -> usize {
        self.places.len()
    }

    fn start(&mut self, piece: Box<Piece>) {
        let number = self.first_number + self.places.len() as u64;
        let sent = self.to_do.sender.send(Task { number, piece });
        assert!(sent.is_ok(), "the team has a receiver");
        self.places.push_back(None);

        // A helper starts only when there is a piece for it.
        if self.threads < self.max_threads.min(self.places.len()) {
            self.hire();
        }
    }

    fn next_done(&mut self) -> Option<Result<Box<Piece>>> {
        while self.places.front()?.is_none() {
            let done = self.any_done();
            let place = (done.task.number - self.first_number) as usize;
            self.places[place] = Some(done);
        }

        let Done { task, outcome } = self.places.pop_front()??;
        self.first_number += 1;
        let outcome = outcome.unwrap_or_else(|panic| resume_unwind(panic));
        Some(outcome.and(Ok(task.piece)))
    }
}
