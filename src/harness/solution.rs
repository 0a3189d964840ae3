//! Someone's program, ready to be run as a judge runs it.

use super::error::Result;
use super::process::{self, Exit, Limits, Program, Run, Stdin, Stdout, Surroundings};
use super::workspace::Workspace;
use bstr::ByteSlice;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// What Java may hold beside its heap before it counts as a runaway: its stack and its own code.
const JAVA_OVERHEAD: u64 = 1 << 29;

/// What the limit on memory applies to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MemoryRule {
    Resident,
    /// Java enforces it, and reports a breach as an exception.
    JavaHeap,
}

/// The temporary folder in which a copy of a source file is built and run.
pub(super) struct Home {
    workspace: Workspace,
    copy: String,
    original: PathBuf,
}

impl Home {
    pub(super) fn new(workspace: Workspace, copy: &str, original: &Path) -> Self {
        Self { workspace, copy: copy.into(), original: original.into() }
    }

    /// `message`, with the user's own file named in place of the copy.
    pub(super) fn with_own_name(&self, message: &[u8]) -> Vec<u8> {
        let folder = self.workspace.folder();
        // Windows' canonical form, `\\?\C:\`, is one that no tool prints.
        let resolved = folder.canonicalize().ok().filter(|_| cfg!(unix));
        let folder = resolved.unwrap_or(folder.into()).join("");
        let mut message =
            message.replace("file://", "").replace(folder.as_os_str().as_encoded_bytes(), "");
        // Node gets the copy under the ending that says which kind of module it is.
        for variant in ["solution.cjs", "solution.mjs"] {
            message = message.replace(variant, &self.copy);
        }
        message.replace(&self.copy, self.original.as_os_str().as_encoded_bytes())
    }
}

pub(crate) struct Solution {
    program: Program,
    stack_bytes: u64,
    memory_rule: MemoryRule,
    home: Option<Home>,
}

impl Solution {
    /// A command as the user gave it, run in the user's own folder.
    pub(crate) fn command(program: Program, stack_bytes: u64) -> Self {
        Self { program, stack_bytes, memory_rule: MemoryRule::Resident, home: None }
    }

    pub(super) fn built(program: Program, stack_bytes: u64, rule: MemoryRule, home: Home) -> Self {
        Self { program, stack_bytes, memory_rule: rule, home: Some(home) }
    }

    /// One run on `input`, whose answer has about `expected` bytes.
    pub(super) fn run(&self, input: &Path, expected: usize, limits: Limits) -> Result<Run> {
        self.run_with(&[], Stdin::File(input), Stdout::Capture { expected }, limits)
    }

    /// One run, as the arguments of `wrapper` if that has any words.
    pub(super) fn run_with(
        &self,
        wrapper: &[OsString],
        stdin: Stdin,
        stdout: Stdout,
        mut limits: Limits,
    ) -> Result<Run> {
        let is_java = self.memory_rule == MemoryRule::JavaHeap;
        if is_java {
            limits.memory = limits.memory.map(|heap| heap + JAVA_OVERHEAD);
        }
        let surroundings = Surroundings {
            home: self.home.as_ref().map(|home| home.workspace.folder().into()),
            stack_bytes: Some(self.stack_bytes),
        };
        let program = Program([wrapper, &self.program.0].concat());
        let mut run = process::run_in(&surroundings, &program, stdin, stdout, limits)?;
        if is_java && run.errors.contains_str("java.lang.OutOfMemoryError") {
            run.usage.ending = Exit::OutOfMemory;
        }
        // The C library on Windows ends each line so, whatever the program would write on a site.
        if cfg!(windows) {
            run.output = run.output.replace("\r\n", "\n");
        }
        if let Some(home) = &self.home {
            run.errors = home.with_own_name(&run.errors);
        }
        Ok(run)
    }
}
