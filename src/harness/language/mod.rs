//! A source file, built once in a temporary folder as its judge would build it.

mod csharp;
mod java;
pub(crate) mod site;
mod table;
mod tokens;
mod tool;

use self::table::{Language, LANGUAGES};
use self::tool::Installed;
use super::error::{Error, Result};
use super::process::{self, Exit, Limits, Program, Run, Streams};
use super::solution::{Home, Solution};
use super::stderr::{missing_files, shown};
use super::workspace::Workspace;
use crate::files::error::Context;
use crate::files::temporary_folder::temporary_folder;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use bstr::ByteSlice;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

const BUILD_LIMITS: Limits = Limits {
    time: Duration::from_secs(120),
    memory: None,
};
/// The first errors explain the rest.
const MESSAGE_LINES: usize = 30;
/// A site lets the submitter pick, so the first that takes the file is used.
const CPP_STANDARDS: [&str; 4] = ["20", "23", "17", "14"];

/// A file whose name says which language it is in.
pub(crate) struct SourceFile {
    path: PathBuf,
    /// The ways to build it, the best first. There is at least one.
    recipes: Vec<&'static Language>,
}

pub(crate) enum Build {
    Ready {
        solution: Solution,
        notes: Notes,
    },
    /// The compiler's message, escaped.
    Failed(Vec<String>),
}

#[derive(Default, serde::Serialize)]
pub(crate) struct Notes {
    /// How the file was taken, where there is a choice.
    pub style: Option<String>,
    /// The name and version of each.
    pub tools: Vec<String>,
    /// Why the puzzle's site would refuse it.
    pub warnings: Vec<String>,
}

impl SourceFile {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        // To a compiler, `.C` is C++.
        let extension = if extension == "C" {
            "cpp".as_ref()
        } else {
            extension
        };
        let recipes = Vec::from_iter(LANGUAGES.iter().filter(|language| {
            language
                .extensions
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
        }));
        if recipes.is_empty() {
            let mut known = Vec::from_iter(LANGUAGES.iter().map(|known| known.extensions[0]));
            known.dedup();
            return Err(Error::UnknownLanguage {
                file: printable(path),
                known: known.join(", ."),
            });
        }
        Ok(Self {
            path: path.into(),
            recipes,
        })
    }

    pub(crate) fn name(&self) -> String {
        printable(&self.path)
    }

    pub(crate) fn language(&self) -> &'static str {
        self.recipes[0].name
    }

    /// `memory` sizes the stack of the runs, and Java's heap.
    pub(crate) fn build(&self, puzzle: Puzzle, memory: u64) -> Result<Build> {
        let saved = std::fs::read(&self.path).cannot("read", &self.path)?;
        let text = encoding_rs::UTF_8.decode(&saved).0;
        let (language, tools) = tool::first_installed(&self.recipes, &self.path)?;
        let compiler = tools[0].name;
        let classes = (compiler == "javac").then(|| java::Classes::of(&text));
        let plain_name = format!("solution.{}", language.extensions[0]);
        let name = classes
            .as_ref()
            .map_or(plain_name, java::Classes::file_name);
        let workspace = Workspace::new()?;
        for (name, text) in language.support_files(puzzle) {
            workspace.save(name, text.as_bytes())?;
        }
        let mut values = vec![("FILE", name.clone())];
        if compiler == "dotnet" {
            values.push(("CSC", csharp::set_up_dotnet(&tools[0], &workspace)?));
        }

        let drafts = drafts(compiler, &saved, &text);
        let (built, standard) = compile(language, &tools, &values, &name, &drafts, &workspace)?;
        let is_runnable = which::which(workspace.path("program")).is_ok();
        let home = Home {
            workspace,
            copy: name,
            original: self.path.clone(),
            is_java: classes.is_some(),
        };
        let versions = Vec::from_iter(tools.iter().map(|it| format!("{} {}", it.name, it.version)));
        if built.usage.ending != Exit::Exited(0) {
            let message = home.with_own_name(&[built.errors, built.output].concat());
            let mut lines = self.explain(&message, built.usage.ending);
            lines.push(format!("the tools used: {}", versions.join(", ")));
            lines.extend((compiler == "mcs").then(|| csharp::MONO_IS_OLD.into()));
            return Ok(Build::Failed(lines));
        }
        if language.run == "./program" && !is_runnable {
            return Err(Error::NoExec {
                folder: printable(temporary_folder()),
            });
        }

        let mut facts = Vec::from_iter(built.output.lines().map(shown));
        facts.extend(classes.iter().flat_map(java::Classes::facts));
        let style = match compiler {
            "javac" => Some("with the memory limit on its heap".into()),
            "g++" if standard != CPP_STANDARDS[0] => Some(format!("as C++{standard}")),
            "dotnet" => Some("on .NET".into()),
            "mcs" => Some("on Mono, for want of a .NET SDK".into()),
            _ => facts
                .iter()
                .find_map(|fact| fact.strip_prefix("style "))
                .map(String::from),
        };
        let kib = memory >> 10;
        // Node must report an overflow before the system's own limit is met.
        let stack = (kib / 2).clamp(900, 1 << 19);
        values.extend([("HEAP", format!("{kib}k")), ("STACK", stack.to_string())]);
        values.extend(classes.iter().flat_map(|classes| classes.start(puzzle)));
        let words = command(language.run, &tools, &values);
        let solution = Solution {
            words,
            stack_bytes: memory,
            home: Some(home),
        };
        let warnings = site::refusals(puzzle, language.name, &text, &facts);
        Ok(Build::Ready {
            solution,
            notes: Notes {
                style,
                tools: versions,
                warnings,
            },
        })
    }

    /// If a line of `message` says that a file is missing, and it lies beside the source.
    pub(crate) fn second_file_hint(&self, message: &[String]) -> Option<String> {
        let paths = missing_files(message).map(|name| self.path.with_file_name(name));
        let found = paths
            .flat_map(|path| [path.with_extension(self.recipes[0].extensions[0]), path])
            .find(|path| path.is_file() && *path != self.path)?;
        let name = printable(found);
        Some(format!(
            "the sites take one file, and so does foxen: copy {name} into the source"
        ))
    }

    fn explain(&self, message: &[u8], ending: Exit) -> Vec<String> {
        let mut all = message
            .lines()
            .filter(|line| !line.trim_ascii().is_empty())
            .map(shown);
        let mut lines = Vec::from_iter(all.by_ref().take(MESSAGE_LINES));
        lines.extend(all.next().map(|_| "...".into()));
        if ending == Exit::OutOfTime {
            lines.push(format!(
                "the build took over {} s",
                BUILD_LIMITS.time.as_secs()
            ));
        }
        self.second_file_hint(&lines)
            .into_iter()
            .chain(lines)
            .collect()
    }
}

/// A text to give the compiler, and the standard to read it by.
type Draft = (Vec<u8>, &'static str);

/// The file as it was saved comes first, unless it has a byte-order mark, which no site would get.
fn drafts(compiler: &str, saved: &[u8], text: &str) -> Vec<Draft> {
    let has_mark = encoding_rs::Encoding::for_bom(saved).is_some();
    let mut texts = match compiler {
        "mcs" => csharp::drafts_for_mono(text)
            .map(String::into_bytes)
            .to_vec(),
        _ => vec![
            if has_mark { text.into() } else { saved.into() },
            text.into(),
        ],
    };
    texts.dedup();
    let standards = if compiler == "g++" {
        &CPP_STANDARDS[..]
    } else {
        &[""]
    };
    let in_each = |&standard| texts.iter().map(move |text| (text.clone(), standard));
    standards.iter().flat_map(in_each).collect()
}

/// The first build that works, or else the failure that says most about the source.
fn compile(
    language: &Language,
    tools: &[Installed],
    values: &[(&str, String)],
    name: &str,
    drafts: &[Draft],
    workspace: &Workspace,
) -> Result<(Run, &'static str)> {
    let no_input = workspace.save("input", b"")?;
    let mut failures = Vec::new();
    for &(ref text, standard) in drafts {
        workspace.save(name, text)?;
        let values = [values, &[("STANDARD", standard.into())]].concat();
        let words = command(language.build, tools, &values);
        let compiler = Program {
            words,
            home: Some(workspace.folder()),
            stack_bytes: 0,
        };
        let built = process::run(&compiler, Streams::captured(&no_input, 0), BUILD_LIMITS)?;
        if matches!(built.usage.ending, Exit::Exited(0) | Exit::OutOfTime) {
            return Ok((built, standard));
        }
        failures.push((built, standard));
    }
    // Without the implicit `using`s, Mono complains of names that the site knows.
    Ok(failures.swap_remove(if tools[0].name == "mcs" {
        failures.len() - 1
    } else {
        0
    }))
}

/// The words of `recipe`, with each tool's path, and a value in place of each name that ends a word.
fn command(recipe: &str, tools: &[Installed], values: &[(&str, String)]) -> Vec<OsString> {
    let fill = |word: &str| -> OsString {
        let filled =
            |(name, value): &(_, String)| Some(word.strip_suffix(*name)?.to_owned() + value);
        match tools.iter().find(|tool| tool.name == word) {
            Some(tool) => tool.path.clone().into(),
            None => values
                .iter()
                .find_map(filled)
                .unwrap_or_else(|| word.into())
                .into(),
        }
    };
    recipe
        .split(' ')
        .map(fill)
        .filter(|word| !word.is_empty())
        .collect()
}
