//! A source file, built once in a temporary folder as its judge would build it.

mod csharp;
mod java;
mod table;
mod tokens;

use self::table::{Extra, Language, LANGUAGES};
use super::error::{Error, Result};
use super::process::{self, Exit, Limits, Program, Stdin, Stdout, Surroundings};
use super::solution::{Home, MemoryRule, Solution};
use super::stderr::shown;
use super::workspace::Workspace;
use crate::files::error::Context;
use crate::printable::printable;
use bstr::ByteSlice;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: None };
/// The first errors explain the rest.
const MESSAGE_LINES: usize = 30;

/// A file whose name says which language it is in.
pub(crate) struct SourceFile {
    path: PathBuf,
    language: &'static Language,
}

pub(crate) enum Build {
    /// `style` says how the file was taken, where there is a choice.
    Ready { solution: Solution, style: Option<String> },
    /// The compiler's message, escaped.
    Failed(Vec<String>),
}

impl SourceFile {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        // To a compiler, `.C` is C++.
        let extension = if extension == "C" { "cpp".as_ref() } else { extension };
        let is_its = |language: &&Language| {
            language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        let Some(language) = LANGUAGES.iter().find(is_its) else {
            let known = LANGUAGES.each_ref().map(|language| format!(".{}", language.extensions[0]));
            return Err(Error::UnknownLanguage { file: printable(path), known: known.join(", ") });
        };
        Ok(Self { path: path.into(), language })
    }

    pub(crate) fn name(&self) -> String {
        printable(&self.path)
    }

    pub(crate) fn language(&self) -> &'static str {
        self.language.name
    }

    /// `memory` sizes the stack of the runs, and Java's heap.
    pub(crate) fn build(&self, memory: u64) -> Result<Build> {
        self.check()?;
        let saved = std::fs::read(&self.path).cannot("read", &self.path)?;
        let Draft { name, text, main_class } = self.draft(&encoding_rs::UTF_8.decode(&saved).0);
        let workspace = Workspace::new()?;
        for &(name, text) in self.language.support_files().iter().chain([&(&*name, &*text)]) {
            workspace.save(name, text.as_bytes())?;
        }
        let no_input = workspace.save_input(b"")?;
        let surroundings =
            Surroundings { home: Some(workspace.folder().into()), stack_bytes: None };
        let home = Home::new(workspace, &name, &self.path);

        let compiler = command(self.language.build, &[("FILE", &name)]);
        let (stdin, stdout) = (Stdin::File(&no_input), Stdout::Capture { expected: 0 });
        let built = process::run_in(&surroundings, &compiler, stdin, stdout, BUILD_LIMITS)?;
        if built.usage.ending != Exit::Exited(0) {
            let message = home.with_own_name(&[built.errors, built.output].concat());
            return Ok(Build::Failed(self.explain(&message, built.usage.ending)));
        }

        let printed = built.output.trim_ascii().to_str_lossy();
        let (memory_rule, style) = match self.language.extra {
            Extra::Java => (MemoryRule::JavaHeap, Some("with the memory limit on its heap".into())),
            Extra::JavaScript => (MemoryRule::Resident, Some(shown(printed.as_bytes()))),
            _ => (MemoryRule::Resident, None),
        };
        let kib = memory >> 10;
        // Node must report an overflow before the system's own limit is met.
        let (heap, stack) = (format!("{kib}k"), (kib / 2).clamp(900, 1 << 19).to_string());
        let values: [(_, &str); 5] = [
            ("FILE", &name),
            ("HEAP", &heap),
            ("STACK", &stack),
            ("MAIN", &main_class),
            ("PYTHON", &printed),
        ];
        let program = command(self.language.run, &values);
        Ok(Build::Ready { solution: Solution::built(program, memory, memory_rule, home), style })
    }

    /// Fails if the file cannot be read, or its language's tools are missing.
    pub(crate) fn check(&self) -> Result<()> {
        File::open(&self.path)
            .and_then(|mut file| file.read(&mut [0]))
            .cannot("read", &self.path)?;
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let is_installed =
            |tool: &str| std::env::split_paths(&folders).any(|folder| folder.join(tool).is_file());
        let Language { name: language, tools, package, .. } = *self.language;
        match tools.iter().find(|tool| !is_installed(tool)) {
            Some(tool) => Err(Error::MissingTool { file: self.name(), language, tool, package }),
            None => Ok(()),
        }
    }

    fn draft(&self, text: &str) -> Draft {
        let name = format!("solution.{}", self.language.extensions[0]);
        let plain = Draft { name, text: text.into(), main_class: String::new() };
        match self.language.extra {
            Extra::Java => {
                let classes = java::Classes::of(text);
                Draft { name: classes.file_name(), main_class: classes.main_class(), ..plain }
            }
            Extra::CSharp => Draft { text: csharp::for_mono(text), ..plain },
            _ => plain,
        }
    }

    fn explain(&self, message: &[u8], ending: Exit) -> Vec<String> {
        let mut all = message.lines().filter(|line| !line.trim_ascii().is_empty()).map(shown);
        let mut lines = Vec::from_iter(all.by_ref().take(MESSAGE_LINES));
        lines.extend(all.next().map(|_| "...".into()));
        if ending == Exit::OutOfTime {
            lines.push(format!("the build took over {} s", BUILD_LIMITS.time.as_secs()));
        }
        if self.language.extra == Extra::CSharp {
            lines.push("mcs knows most of C# 7; give a build by a newer compiler after --".into());
        }
        lines
    }
}

/// The source as the compiler gets it: in UTF-8 with no mark, under a name that it takes.
struct Draft {
    name: String,
    text: String,
    main_class: String,
}

/// The words of `recipe`, with a value in place of each name that ends a word.
fn command(recipe: &str, values: &[(&str, &str)]) -> Program {
    let fill = |word: &str| {
        let filled =
            |(name, value): &(&str, &str)| Some(word.strip_suffix(name)?.to_owned() + value);
        values.iter().find_map(filled).unwrap_or_else(|| word.into()).into()
    };
    Program(recipe.split(' ').map(fill).collect())
}
