//! What is known of each person: whether they have passed, and who passed to them.

use crate::solve::io::error::Error;
use crate::solve::support::bytes::quote;
use crate::solve::support::names::{NameId, Names, AHEAD};

/// The top bit of a name's value. The others hold whoever passed to them, or 0.
const HAS_PASSED: u32 = 1 << 31;

/// A way in which the passes are no permutation. On one line, the first of these is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    PassesTwice,
    ReceivesTwice,
    NeverPasses,
}

impl Fault {
    pub(crate) fn error(self, line: u64, name: &[u8]) -> Error {
        let (wanted, found) = match self {
            Self::PassesTwice => ("pass once", "passes the ball twice"),
            Self::ReceivesTwice => ("receive once", "receives the ball twice"),
            Self::NeverPasses => ("pass once", "receives the ball and never passes it"),
        };
        Error::invalid(line, format!("expected everyone to {wanted}, but {} {found}", quote(name)))
    }
}

pub(crate) struct People {
    pub names: Names,
}

impl People {
    pub(crate) fn expecting(count: u64) -> Self {
        Self { names: Names::expecting(count) }
    }

    pub(crate) fn note_pass(&mut self, passer: NameId) -> Result<(), Fault> {
        if self.has_passed(passer) {
            return Err(Fault::PassesTwice);
        }
        self.names.set_value(passer, self.names.value(passer) | HAS_PASSED);
        Ok(())
    }

    pub(crate) fn note_catch(&mut self, receiver: NameId, passer: NameId) -> Result<(), Fault> {
        if self.passer_to(receiver) != 0 {
            return Err(Fault::ReceivesTwice);
        }
        self.names.set_value(receiver, self.names.value(receiver) | passer);
        Ok(())
    }

    pub(crate) fn has_passed(&self, person: NameId) -> bool {
        self.names.value(person) & HAS_PASSED != 0
    }

    /// Whoever passed to `person`, or 0.
    pub(crate) fn passer_to(&self, person: NameId) -> NameId {
        self.names.value(person) & !HAS_PASSED
    }

    /// Calls `visit` with the name of each of `people` and of whoever passed to them.
    #[inline(always)]
    pub(crate) fn for_each_reversed<E>(
        &self,
        people: impl Iterator<Item = NameId>,
        mut visit: impl FnMut(&[u8], &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        // A person is fetched on entering the ring, and whoever passed to them half way round.
        let mut ring = [0; 4 * AHEAD];
        for (turn, entering) in people.chain([0; 4 * AHEAD]).enumerate() {
            self.names.prefetch(entering);
            self.names.prefetch(self.passer_to(ring[(turn + 2 * AHEAD) % ring.len()]));
            let leaving = std::mem::replace(&mut ring[turn % ring.len()], entering);
            if leaving != 0 {
                visit(self.names.text(leaving), self.names.text(self.passer_to(leaving)))?;
            }
        }
        Ok(())
    }
}
