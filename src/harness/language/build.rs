//! The ways of a row, tried in turn until one builds the file.

use super::notes::{Notes, Remark};
use super::set_up::{SetUpContext, Values};
use super::site::Site;
use super::site_table::{self, Row};
use super::source::SourceFile;
use super::tool::{self, Installed};
use super::toolchain::{Toolchain, BUILT_PROGRAM};
use super::way::Way;
use crate::files::error::Context;
use crate::files::temporary_folder::temporary_folder;
use crate::harness::error::{Error, Result};
use crate::harness::home::Home;
use crate::harness::process::{self, Exit, Limits, Program, Run, Streams};
use crate::harness::solution::Solution;
use crate::harness::stderr::shown;
use crate::harness::workspace::Workspace;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::size::KIB;
use bstr::ByteSlice;
use std::borrow::Cow;
use std::ffi::OsString;
use std::time::Duration;

const BUILD_LIMITS: Limits = Limits {
    time: Duration::from_secs(120),
    memory: None,
};
/// The first errors explain the rest.
const MESSAGE_LINES: usize = 30;
/// Node's stack is no smaller than its default, and no larger than it can manage.
const MIN_NODE_STACK_KIB: u64 = 900;
const MAX_NODE_STACK_KIB: u64 = 1 << 19;

pub(crate) enum Build {
    Ready {
        solution: Solution,
        notes: Notes,
    },
    /// The compiler's message, escaped.
    Failed(Vec<String>),
}

impl SourceFile {
    /// `memory` sizes the stack of the runs, and Java's heap.
    pub(crate) fn build(&self, puzzle: Puzzle, memory: u64) -> Result<Build> {
        let saved = std::fs::read(self.path()).cannot("read", self.path())?;
        let builder = Builder {
            source: self,
            saved: &saved,
            text: encoding_rs::UTF_8.decode(&saved).0,
            puzzle,
            memory,
            row: site_table::row(Site::of(puzzle), self.language()),
            failures: Vec::new(),
            remarks: Vec::new(),
        };
        builder.build()
    }
}

struct Builder<'a> {
    source: &'a SourceFile,
    saved: &'a [u8],
    /// `saved` as UTF-8, with no byte-order mark.
    text: Cow<'a, str>,
    puzzle: Puzzle,
    memory: u64,
    row: Row,
    /// The ways that did not build the file, in the order tried.
    failures: Vec<Failure>,
    /// What the helper scripts have printed, in builds that failed too.
    remarks: Vec<Remark>,
}

struct Failure {
    way: &'static Way,
    /// The compiler's first lines, escaped.
    message: Vec<String>,
    versions: Vec<String>,
}

/// A folder that is ready for one toolchain's commands.
struct Workshop {
    home: Home,
    tools: Vec<Installed>,
    values: Values,
}

impl Builder<'_> {
    fn build(mut self) -> Result<Build> {
        let mut lacks = Vec::new();
        for ways in self.row.ways().chunk_by(Way::shares_toolchain) {
            let toolchain = ways[0].toolchain();
            let tools = match tool::find_all(&toolchain.tools(), toolchain.package(), self.source) {
                Ok(tools) => tools,
                Err(error) => {
                    lacks.push(error);
                    continue;
                }
            };

            let workshop = self.set_up(toolchain, tools)?;
            for way in ways {
                let run = self.compile(way, &workshop)?;
                if run.usage().ending() == Exit::Exited(0) {
                    return self.finish(way, workshop);
                }
                let failure = Failure::new(way, &run, &workshop);
                // The other ways would take as long.
                if run.usage().ending() == Exit::OutOfTime {
                    return Ok(self.explain(&failure));
                }
                self.failures.push(failure);
            }
        }

        if let Some(failure) = self.most_telling_failure() {
            return Ok(self.explain(failure));
        }
        let both = |first, second| Error::NeitherToolchain(Box::new(first), Box::new(second));
        let lack = lacks.into_iter().reduce(both);
        Err(lack.expect("a way that was not tried lacks a tool"))
    }

    fn set_up(&self, toolchain: &Toolchain, tools: Vec<Installed>) -> Result<Workshop> {
        let memory_kib = self.memory / KIB as u64;
        // Node must report an overflow before the system's own limit is met.
        let stack_kib = (memory_kib / 2).clamp(MIN_NODE_STACK_KIB, MAX_NODE_STACK_KIB);
        let extension = self.source.language().extension();
        let mut values = Values::from([
            ("FILE", format!("solution.{extension}")),
            ("HEAP", format!("{memory_kib}k")),
            ("STACK", stack_kib.to_string()),
        ]);

        let workspace = Workspace::new()?;
        let context = SetUpContext {
            puzzle: self.puzzle,
            text: &self.text,
            tools: &tools,
            workspace: &workspace,
        };
        values.extend(toolchain.set_up(&context)?);

        let home = Home::new(workspace, values["FILE"].clone(), self.source.path().into());
        Ok(Workshop {
            home,
            tools,
            values,
        })
    }

    /// The run that built one of the drafts, or else the first that failed.
    fn compile(&mut self, way: &Way, workshop: &Workshop) -> Result<Run> {
        let workspace = workshop.home.workspace();
        let no_input = workspace.save("input", b"")?;
        let compiler = Program {
            words: workshop.command(way.toolchain().build_command(), way.build_options()),
            home: Some(workspace.folder()),
            stack_bytes: 0,
        };

        let mut failed = Vec::new();
        for draft in self.drafts(way) {
            workshop.home.save_copy(&draft)?;
            let run = process::run(&compiler, Streams::captured(&no_input, 0), BUILD_LIMITS)?;
            self.remarks.extend(Remark::printed_in(run.output()));
            if matches!(run.usage().ending(), Exit::Exited(0) | Exit::OutOfTime) {
                return Ok(run);
            }
            failed.push(run);
        }
        Ok(failed.swap_remove(0))
    }

    /// The texts to give the compiler. There is at least one.
    fn drafts(&self, way: &Way) -> Vec<Vec<u8>> {
        let edited = way.prelude().to_owned() + &way.toolchain().repaired(&self.text);

        // The saved bytes come first, since a Python file may name its own encoding. No site would
        // get a byte-order mark.
        let has_mark = encoding_rs::Encoding::for_bom(self.saved).is_some();
        let is_only_recoded = edited == self.text && edited.as_bytes() != self.saved;
        if is_only_recoded && !has_mark {
            return vec![self.saved.into(), edited.into()];
        }
        vec![edited.into()]
    }

    fn finish(mut self, way: &Way, workshop: Workshop) -> Result<Build> {
        let program = workshop.home.workspace().path("program");
        if way.toolchain().run_command() == BUILT_PROGRAM && which::which(program).is_err() {
            return Err(Error::NoExec {
                folder: printable(temporary_folder()),
            });
        }

        let site = Site::of(self.puzzle);
        let refusals = [self.refusal_of(way), site.length_refusal(&self.text)];
        self.remarks.extend(self.row.inspect(&self.text));
        self.remarks
            .extend(refusals.into_iter().flatten().map(Remark::Refusal));
        self.remarks
            .extend(way.style().map(|style| Remark::Style(style.into())));
        let notes = Notes::new(site, workshop.versions(), self.remarks);

        let toolchain = way.toolchain();
        let words = workshop.command(toolchain.run_command(), way.run_options());
        let limited_memory = toolchain.limited_memory();
        let solution = Solution::built(words, self.memory, workshop.home, limited_memory);
        Ok(Build::Ready { solution, notes })
    }

    /// Why the site would refuse a file that only `way` has built.
    fn refusal_of(&self, way: &Way) -> Option<String> {
        let first = self.failures.first()?;
        let reason = match way.refusal() {
            Some(reason) => reason,
            None if way.shares_toolchain(first.way) => return None,
            None => "has another compiler, which does not build this file: mend what it finds",
        };
        let error = first.message.first().map_or("", String::as_str);
        Some(format!("{reason} (the first error is {error})"))
    }

    /// The most lenient way complains only of what is wrong on any site.
    fn most_telling_failure(&self) -> Option<&Failure> {
        let mut latest_first = self.failures.iter().rev();
        let most_lenient = latest_first.find(|failure| failure.way.refusal().is_some());
        most_lenient.or(self.failures.first())
    }

    fn explain(&self, failure: &Failure) -> Build {
        let mut lines = Vec::from_iter(self.source.second_file_hint(&failure.message));
        lines.extend_from_slice(&failure.message);
        lines.push(format!("the tools used: {}", failure.versions.join(", ")));
        lines.extend(failure.way.toolchain().advice().map(String::from));
        Build::Failed(lines)
    }
}

impl Failure {
    fn new(way: &'static Way, run: &Run, workshop: &Workshop) -> Self {
        let said = [run.errors(), run.output()].concat();
        let said = workshop.home.with_own_name(&said);
        let mut lines = said.lines().filter(|line| !line.trim_ascii().is_empty());

        let mut message = Vec::from_iter(lines.by_ref().take(MESSAGE_LINES).map(shown));
        if lines.next().is_some() {
            message.push("...".into());
        }
        if run.usage().ending() == Exit::OutOfTime {
            let seconds = BUILD_LIMITS.time.as_secs();
            message.push(format!("the build took over {seconds} s"));
        }
        Self {
            way,
            message,
            versions: workshop.versions(),
        }
    }
}

impl Workshop {
    /// The words of a toolchain's command, with each tool's path and each value filled in.
    fn command(&self, template: &str, options: &str) -> Vec<OsString> {
        let line = template.replace("OPTIONS", options);
        line.split_whitespace()
            .map(|word| self.filled(word))
            .collect()
    }

    fn filled(&self, word: &str) -> OsString {
        if let Some(tool) = self.tools.iter().find(|tool| tool.name() == word) {
            return tool.path().into();
        }
        for (name, value) in &self.values {
            if let Some(start) = word.strip_suffix(name) {
                return format!("{start}{value}").into();
            }
        }
        word.into()
    }

    fn versions(&self) -> Vec<String> {
        self.tools.iter().map(Installed::to_string).collect()
    }
}
