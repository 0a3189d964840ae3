//! The ways in which passes can fail to form circles.

use crate::solve::io::error::Error;
use crate::solve::support::bytes::quote;

/// On one line, the first of these is reported. `NeverPasses` is only if no line has another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Flaw {
    PassesTwice,
    ReceivesTwice,
    NeverPasses,
}

impl Flaw {
    /// Of several flaws, the one for which this is least is reported.
    pub(crate) fn precedence(self, line: u64) -> impl Ord {
        (self == Self::NeverPasses, line, self)
    }

    pub(crate) fn error(self, line: u64, name: &[u8]) -> Error {
        let (wanted, found) = match self {
            Self::PassesTwice => ("pass once", "passes the ball twice"),
            Self::ReceivesTwice => ("receive once", "receives the ball twice"),
            Self::NeverPasses => ("pass once", "receives the ball and never passes it"),
        };
        Error::invalid(line, format!("expected everyone to {wanted}, but {} {found}", quote(name)))
    }
}
