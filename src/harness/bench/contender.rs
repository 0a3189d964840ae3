//! A program that is ready to be measured.

use super::measured::Role;
use crate::harness::solution::Solution;

pub(crate) struct Contender {
    /// What the results call it.
    label: String,
    role: Role,
    solution: Solution,
    /// Its compiler or interpreter, if that is known.
    toolchain: Option<String>,
}

impl Contender {
    pub(crate) fn new(
        label: String,
        role: Role,
        solution: Solution,
        toolchain: Option<String>,
    ) -> Self {
        assert_ne!(role, Role::Baseline, "a baseline is never run");
        Self {
            label,
            role,
            solution,
            toolchain,
        }
    }

    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn role(&self) -> Role {
        self.role
    }

    pub(super) fn solution(&self) -> &Solution {
        &self.solution
    }

    pub(crate) fn toolchain(&self) -> Option<&str> {
        self.toolchain.as_deref()
    }
}
