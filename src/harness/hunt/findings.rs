//! The result of a hunt.

use super::runner::Attempt;
use crate::harness::compare::Difference;
use crate::harness::verdict::Judgement;
use crate::reference::mistaken::mistake::Mistake;
use crate::Rules;

pub(crate) enum Findings {
    Clean {
        tried: usize,
        /// The one reading that fits every answer.
        reading: Rules,
        /// The first output that was right except for its whitespace.
        whitespace: Option<Difference>,
    },
    /// There is one counterexample for each fault, and at least one in all.
    Failed(Vec<Counterexample>),
}

pub(crate) enum Cause {
    Mistake(Mistake),
    /// What the statement asks for on this input, and what the program did.
    Rule(String),
}

/// A reading under which the failing output would be right, and why that does not excuse it.
#[derive(Clone, Copy)]
pub(crate) enum OtherReading {
    /// The program's answers to other inputs contradict it.
    RuledOut(Rules),
    /// It fits all the program's answers, but the user asked for another.
    NotAskedFor(Rules),
}

/// A shrunk input on which the solution fails.
pub(crate) struct Counterexample {
    number: usize,
    cause: Cause,
    input: String,
    expected: String,
    actual: Vec<u8>,
    judgement: Judgement,
    reading: Option<Rules>,
    other_reading: Option<OtherReading>,
}

impl Counterexample {
    pub(super) fn new(
        number: usize,
        cause: Cause,
        attempt: &Attempt,
        expected: String,
        reading: Option<Rules>,
        other_reading: Option<OtherReading>,
    ) -> Self {
        assert!(number >= 1);
        Self {
            number,
            cause,
            input: attempt.input().into(),
            actual: attempt.run().output().to_vec(),
            judgement: Judgement::of(attempt.run(), Some(expected.as_bytes())),
            expected,
            reading,
            other_reading,
        }
    }

    /// The number of the input that it was shrunk from, counted from 1.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    pub(crate) fn cause(&self) -> &Cause {
        &self.cause
    }

    pub(crate) fn input(&self) -> &str {
        &self.input
    }

    pub(crate) fn expected(&self) -> &str {
        &self.expected
    }

    pub(crate) fn actual(&self) -> &[u8] {
        &self.actual
    }

    pub(crate) fn judgement(&self) -> &Judgement {
        &self.judgement
    }

    /// The reading behind `expected`, if the allowed readings differ on this input.
    pub(crate) fn reading(&self) -> Option<Rules> {
        self.reading
    }

    pub(crate) fn other_reading(&self) -> Option<OtherReading> {
        self.other_reading
    }
}
