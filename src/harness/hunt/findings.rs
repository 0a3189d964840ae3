//! What a hunt has to report.

use crate::harness::compare::Difference;
use crate::harness::verdict::Judgement;
use crate::reference::mistaken::mistake::Mistake;
use crate::Rules;

pub(crate) enum Findings {
    Clean {
        tried: usize,
        /// The one reading that fits every answer.
        reading: Rules,
        /// The first output that was right only by its tokens.
        whitespace: Option<Difference>,
    },
    /// One for each fault, and never none.
    Failed(Vec<Counterexample>),
}

pub(crate) enum Cause {
    Mistake(Mistake),
    /// What the statement asks for on this input, and what the program did.
    Rule(String),
}

pub(crate) struct Counterexample {
    /// Which input it was shrunk from, from 1.
    pub number: usize,
    pub cause: Cause,
    pub input: String,
    pub expected: String,
    pub actual: Vec<u8>,
    pub judgement: Judgement,
    /// The reading behind `expected`, where readings differ on this input.
    pub reading: Option<Rules>,
    /// A reading that gives `actual`, but that the program's other answers rule out.
    pub ruled_out: Option<Rules>,
    /// A reading that gives all its answers, but is not the one asked for.
    pub followed: Option<Rules>,
}
