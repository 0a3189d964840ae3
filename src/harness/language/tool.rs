//! The compilers and interpreters that the user's shell would start.
//!
//! A version manager such as pyenv or rustup puts a wrapper on the PATH, which picks a version by
//! the folder that it is started in. Builds and runs take place elsewhere, so each tool is asked
//! for its own path from the user's folder. That also spares each run the wrapper's time.

use super::source::SourceFile;
use crate::harness::error::{Error, Result};
use crate::harness::process::plain_environment;
use crate::harness::stderr::shown;
use bstr::ByteSlice;
use regex_lite::Regex;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What a tool printed, or why it failed.
type Answer<T> = std::result::Result<T, String>;

/// A tool that works. It displays as its name and version.
pub(super) struct Installed {
    name: &'static str,
    path: PathBuf,
    version: String,
}

impl Installed {
    fn identify(name: &'static str, on_path: &Path, folder: &Path) -> Answer<Self> {
        let on_path = std::path::absolute(on_path).map_err(|error| error.to_string())?;
        let path = own_path(name, &on_path, folder).unwrap_or(on_path);

        let mut tool = Command::new(&path);
        plain_environment(&mut tool).current_dir(folder);
        let version = version(name, &mut tool)?;
        Ok(Self {
            name,
            path,
            version,
        })
    }

    pub(super) fn name(&self) -> &'static str {
        self.name
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn version(&self) -> &str {
        &self.version
    }
}

impl fmt::Display for Installed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.version)
    }
}

/// The tools of these `names`, as they are for `source`. `package` would install them.
pub(super) fn find_all(
    names: &[&'static str],
    package: &'static str,
    source: &SourceFile,
) -> Result<Vec<Installed>> {
    let folder = folder_that_picks_versions(source.path());
    let find_as = |tool: &'static str, name: &str| {
        let on_path = which::which(name).map_err(|_| Error::MissingTool {
            file: source.name(),
            language: source.language_name(),
            tool,
            package,
        })?;
        Installed::identify(tool, &on_path, &folder).map_err(|said| Error::BrokenTool {
            file: source.name(),
            tool,
            said,
        })
    };

    let find = |tool| match tool {
        // Windows' installer gives these two names, and its `python3` only opens the Store.
        "python3" if cfg!(windows) => {
            find_as(tool, "python").or_else(|why| find_as(tool, "py").or(Err(why)))
        }
        _ => find_as(tool, tool),
    };
    names.iter().copied().map(find).collect()
}

/// Version files hold for the folders below theirs, so a source below this folder gets both.
fn folder_that_picks_versions(source: &Path) -> PathBuf {
    let here = Path::new(".");
    match (
        source.with_file_name(".").canonicalize(),
        here.canonicalize(),
    ) {
        (Ok(folder), Ok(here)) if folder.starts_with(&here) => folder,
        _ => here.into(),
    }
}

/// The program behind a wrapper, if this tool can be asked for it.
fn own_path(name: &str, on_path: &Path, folder: &Path) -> Option<PathBuf> {
    // What makes it print a path, and what to add to that path.
    let (question, rest) = match name {
        "python3" => ("-Ec print(__import__('sys').executable)", ""),
        "node" => ("-p process.execPath", ""),
        "php" => ("-nr echo(PHP_BINARY);", ""),
        "rustc" => ("--print sysroot", "/bin/rustc"),
        "java" => ("-XshowSettings:properties -version", "/bin/java"),
        "javac" => ("-J-XshowSettings:properties -J-version", "/bin/javac"),
        _ => return None,
    };
    let said = ask(Command::new(on_path).current_dir(folder), question).ok()?;

    said.lines()
        .map(|line| line.trim().trim_start_matches("java.home = "))
        .filter(|start| Path::new(start).is_absolute())
        .find_map(|start| which::which(format!("{start}{rest}")).ok())
}

/// The version of `tool`, which is called `name`.
pub(super) fn version(name: &str, tool: &mut Command) -> Answer<String> {
    let question = match name {
        "java" => "-version",
        "javac" => "-J-version",
        _ => "--version",
    };
    let said = ask(tool, question)?;

    let number = Regex::new(r"\bv?(\d+(\.\d+)*)\b").expect("the pattern is valid");
    let found = number.captures(&said);
    Ok(found.map_or("?".into(), |found| found[1].into()))
}

/// All that a tool prints. If it fails, the first line of that.
pub(super) fn ask(tool: &mut Command, arguments: &str) -> Answer<String> {
    let ran = tool.args(arguments.split(' ')).output();
    let ran = ran.map_err(|error| error.to_string())?;

    let said = [ran.stdout, ran.stderr].join(&b'\n');
    if ran.status.success() {
        return Ok(said.to_str_lossy().into());
    }
    let first_line = said.trim_ascii().lines().next();
    Err(first_line.map_or(ran.status.to_string(), shown))
}
