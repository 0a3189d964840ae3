//! The compilers and interpreters that the user's shell would start.
//!
//! A version manager such as pyenv or rustup puts a wrapper on the PATH, which picks a version by
//! the folder that it is started in. Builds and runs take place elsewhere, so each tool is asked
//! for its own path from the user's folder. That also spares each run the wrapper's time.

use super::table::Language;
use crate::harness::error::{Error, Result};
use crate::harness::process::plain_environment;
use crate::harness::stderr::shown;
use crate::printable::printable;
use bstr::ByteSlice;
use regex_lite::Regex;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(super) struct Installed {
    pub name: &'static str,
    pub path: PathBuf,
    pub version: String,
}

/// The first of `recipes` whose tools all work. If none does, the error is the last one's.
pub(super) fn first_installed(
    recipes: &[&'static Language],
    source: &Path,
) -> Result<(&'static Language, Vec<Installed>)> {
    let (
        &Language {
            name: language,
            package,
            ..
        },
        file,
    ) = (recipes[0], printable(source));
    // Version files hold for the folders below theirs, so a source down there gets both.
    let is_below = |folder: &PathBuf| {
        Path::new(".")
            .canonicalize()
            .is_ok_and(|here| folder.starts_with(here))
    };
    let folder = source
        .with_file_name(".")
        .canonicalize()
        .ok()
        .filter(is_below);
    let find = |&tool: &&'static str| {
        let missing = |_| Error::MissingTool {
            file: file.clone(),
            language,
            tool,
            package,
        };
        let broken = |said| Error::BrokenTool {
            file: file.clone(),
            tool,
            said,
        };
        let named = |name| {
            let on_path = which::which(name).map_err(missing)?;
            identify(tool, on_path, folder.as_deref().unwrap_or(".".as_ref())).map_err(broken)
        };
        match tool {
            // Windows' installer gives these two names, and its `python3` only opens the Store.
            "python3" if cfg!(windows) => named("python").or_else(|why| named("py").or(Err(why))),
            _ => named(tool),
        }
    };
    match recipes[0].tools().iter().map(find).collect() {
        Err(_) if recipes.len() > 1 => first_installed(&recipes[1..], source),
        found => Ok((recipes[0], found?)),
    }
}

fn identify(
    name: &'static str,
    on_path: PathBuf,
    folder: &Path,
) -> std::result::Result<Installed, String> {
    // What makes it print a path, what to add to that path, and what makes it print its version.
    let (where_am_i, rest, version) = match name {
        "python3" => ("-Ec print(__import__('sys').executable)", "", "--version"),
        "node" => ("-p process.execPath", "", "--version"),
        "php" => ("-nr echo(PHP_BINARY);", "", "--version"),
        "rustc" => ("--print sysroot", "/bin/rustc", "--version"),
        "java" => (
            "-XshowSettings:properties -version",
            "/bin/java",
            "-version",
        ),
        "javac" => (
            "-J-XshowSettings:properties -J-version",
            "/bin/javac",
            "-J-version",
        ),
        _ => ("", "", "--version"),
    };
    let on_path = std::path::absolute(on_path).map_err(|error| error.to_string())?;
    let said = (!where_am_i.is_empty())
        .then(|| ask(Command::new(&on_path).current_dir(folder), where_am_i).ok());
    let named = |line: &str| {
        let path = line.trim().trim_start_matches("java.home = ").to_owned() + rest;
        which::which(&path)
            .ok()
            .filter(|_| Path::new(&path).is_absolute())
    };
    let path = said
        .flatten()
        .and_then(|said| said.lines().find_map(named))
        .unwrap_or(on_path);
    let said = ask(
        plain_environment(&mut Command::new(&path)).current_dir(folder),
        version,
    )?;
    let number = Regex::new(r"\bv?(\d+(\.\d+)*)\b").expect("the pattern is valid");
    let version = number
        .captures(&said)
        .map_or("?".into(), |found| found[1].into());
    Ok(Installed {
        name,
        path,
        version,
    })
}

/// All that a tool prints. If it fails, the first line of that.
pub(super) fn ask(tool: &mut Command, arguments: &str) -> std::result::Result<String, String> {
    let ran = tool
        .args(arguments.split(' '))
        .output()
        .map_err(|error| error.to_string())?;
    let said = [ran.stdout, ran.stderr].join(&b'\n');
    match ran.status.success() {
        true => Ok(said.to_str_lossy().into()),
        false => Err(said
            .trim_ascii()
            .lines()
            .next()
            .map_or(ran.status.to_string(), shown)),
    }
}
