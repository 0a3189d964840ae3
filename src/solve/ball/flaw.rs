//! The ways in which passes can fail to form circles, and which of them is reported.
//!
//! All that concerns a name lies in one part, so a flaw is found within a part. It is known there
//! by the number of the item that shows it, and the routes then lead back to its row.

use crate::solve::error::{Error, Result};
use crate::solve::shuffle::{Lane, Split};
use crate::solve::text::quote::quote;

/// On one line, the first of these is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flaw {
    PassesTwice,
    ReceivesTwice,
    /// It is reported only if no line has another flaw.
    NeverPasses,
}

impl Flaw {
    pub(super) fn repeat_in(lane: Lane) -> Self {
        match lane {
            Lane::Questions => Self::PassesTwice,
            Lane::Facts => Self::ReceivesTwice,
        }
    }

    /// The lane of the item that shows it.
    fn lane(self) -> Lane {
        match self {
            Self::PassesTwice => Lane::Questions,
            Self::ReceivesTwice | Self::NeverPasses => Lane::Facts,
        }
    }
}

pub(super) struct Finding {
    flaw: Flaw,
    /// Which item of its lane shows the flaw, counted from 0 within a part. `Findings::of_parts`
    /// turns that into a count within the whole split, which for the outermost split is the row.
    number: u64,
    quoted_name: String,
}

impl Finding {
    pub(super) fn new(flaw: Flaw, number: u64, name: &[u8]) -> Self {
        Self {
            flaw,
            number,
            quoted_name: quote(name),
        }
    }

    pub(super) fn flaw(&self) -> Flaw {
        self.flaw
    }

    pub(super) fn number(&self) -> u64 {
        self.number
    }

    pub(super) fn error(&self, line: u64) -> Error {
        let (wanted, found) = match self.flaw {
            Flaw::PassesTwice => ("pass once", "passes the ball twice"),
            Flaw::ReceivesTwice => ("receive once", "receives the ball twice"),
            Flaw::NeverPasses => ("pass once", "receives the ball and never passes it"),
        };
        let name = &self.quoted_name;
        let message = format!("expected everyone to {wanted}, but {name} {found}");
        Error::invalid(line, message)
    }
}

/// The first finding of each flaw. One of each is kept, since within a part the numbers of the two
/// lanes cannot be compared.
#[derive(Default)]
pub(super) struct Findings([Option<Finding>; 3]);

impl Findings {
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub(super) fn add(&mut self, finding: Finding) {
        let known = &mut self.0[finding.flaw as usize];
        if known.as_ref().is_none_or(|it| finding.number < it.number) {
            *known = Some(finding);
        }
    }

    pub(super) fn into_each(self) -> impl Iterator<Item = Finding> {
        self.0.into_iter().flatten()
    }

    /// The first of those in the parts of `split`, numbered as their items were before the split.
    pub(super) fn of_parts(split: &Split, parts: Vec<Self>) -> Result<Self> {
        let mut first = Self::default();
        for (part, findings) in parts.into_iter().enumerate() {
            for mut finding in findings.into_each() {
                finding.number =
                    split.original_number(finding.flaw.lane(), part, finding.number)?;
                first.add(finding);
            }
        }
        Ok(first)
    }

    /// The one to report, if they are numbered by row.
    pub(super) fn first(&self) -> Option<&Finding> {
        let precedence = |it: &&Finding| (it.flaw == Flaw::NeverPasses, it.number, it.flaw);
        self.0.iter().flatten().min_by_key(precedence)
    }
}

impl Extend<Finding> for Findings {
    fn extend<I: IntoIterator<Item = Finding>>(&mut self, findings: I) {
        for finding in findings {
            self.add(finding);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Flaw::*;
    use super::*;

    #[test]
    fn the_earliest_repeat_is_reported_even_after_someone_who_never_passes() {
        let mut findings = Findings::default();
        for (flaw, row, expected) in [
            (NeverPasses, 1, (NeverPasses, 1)),
            (PassesTwice, 9, (PassesTwice, 9)),
            (ReceivesTwice, 5, (ReceivesTwice, 5)),
            (PassesTwice, 5, (PassesTwice, 5)),
            (PassesTwice, 7, (PassesTwice, 5)),
        ] {
            findings.add(Finding::new(flaw, row, b"Ann"));
            let first = findings.first().unwrap();
            assert_eq!((first.flaw, first.number), expected);
        }
    }
}
