//! A source file, built once in a temporary folder as its puzzle's site would build it.
//!
//! `site_table` has a row for each site and language. A row lists the ways to build a file, each
//! with one of the `toolchain`s, and `build` tries them in turn. The folder `site_emulation` holds
//! the scripts and settings that make a tool treat a file as its site does.

mod build;
mod csharp;
pub(crate) mod interpreter;
mod java;
mod languages;
mod notes;
mod samples;
mod set_up;
pub(crate) mod site;
mod site_table;
mod source;
mod tokens;
mod tool;
mod toolchain;
mod way;

pub(crate) use self::build::Build;
pub(crate) use self::notes::Notes;
pub(crate) use self::source::SourceFile;
