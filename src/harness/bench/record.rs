//! What `--json` writes and `--baseline` reads. Saved results must open in every later release.

use super::statistics::Estimate;
use crate::budget::Budget;
use crate::files::decode::Decoded;
use crate::files::error::Context;
use crate::harness::bench::error::{Error, Result};
use crate::printable::printable;
use crate::puzzle::Puzzle;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

pub(crate) const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub format_version: u32,
    pub foxen_version: String,
    pub toolchain: String,
    pub machine: Machine,
    pub unit: Unit,
    pub time_limit_seconds: f64,
    pub workloads: Vec<Workload>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Unit {
    Seconds,
    Instructions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Plumbing {
    /// From a file, with the output discarded
    File,
    /// From a pipe, with the output discarded
    Pipe,
    /// From a file to a file
    FileToFile,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub cpu: String,
    pub cores: usize,
    pub system: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Workload {
    pub puzzle: Puzzle,
    pub shape: String,
    pub lines: u64,
    pub seed: u64,
    pub io: Plumbing,
    pub input_bytes: u64,
    pub input_sha256: String,
    /// foxen first.
    pub commands: Vec<Measured>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Foxen,
    /// Another solution.
    Against,
    /// A program that only moves or sorts the bytes. It has no answer to verify, and gates nothing.
    Yardstick,
    /// foxen, in an earlier record.
    Baseline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    Ok,
    WrongAnswer,
    Crashed,
    TimedOut,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Measured {
    pub command: String,
    pub role: Role,
    pub outcome: Outcome,
    /// What went wrong, if anything did.
    pub details: Vec<String>,
    /// In the record's unit, in the order run. Empty unless the outcome is `Ok`.
    pub samples: Vec<f64>,
    pub median: Option<f64>,
    pub spread: Option<f64>,
    pub mb_per_second: Option<f64>,
    pub peak_bytes: Option<u64>,
    /// foxen over this command.
    pub ratio: Option<Estimate>,
    /// foxen is slower than this command by more than `--fail-over`.
    pub regression: bool,
}

impl Machine {
    pub(crate) fn this_one() -> Self {
        let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model =
            cpuinfo.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        let uname = rustix::system::uname();
        let system = [uname.sysname(), uname.release(), uname.machine()];
        Self {
            cpu: model.map_or(std::env::consts::ARCH, |(_, name)| name.trim()).into(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            system: system.map(|part| part.to_string_lossy()).join(" "),
        }
    }
}

impl std::fmt::Display for Machine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, {} cores, {}", printable(&self.cpu), self.cores, printable(&self.system))
    }
}

impl Record {
    pub(crate) fn new(unit: Unit, time_limit_seconds: f64) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            foxen_version: env!("CARGO_PKG_VERSION").into(),
            toolchain: env!("FOXEN_TOOLCHAIN").into(),
            machine: Machine::this_one(),
            unit,
            time_limit_seconds,
            workloads: Vec::new(),
        }
    }

    /// Reads a record, in any of the forms that an input may be saved in.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u32,
        }
        let mut json = Vec::new();
        let decoded = File::open(path).and_then(|file| Decoded::new(file, Budget::DEFAULT));
        decoded
            .and_then(|decoded| std::io::BufReader::new(decoded).read_to_end(&mut json))
            .cannot("read", path)?;
        let json = json.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&json);

        let refuse = |why: String| Error::BadRecord { path: printable(path), why: printable(why) };
        let unreadable =
            |error| refuse(format!("expected a result of foxen bench --json: {error}"));
        let Versioned { format_version } = serde_json::from_slice(json).map_err(unreadable)?;
        if format_version > FORMAT_VERSION {
            return Err(refuse(format!("format {format_version} is from a later foxen; this one reads up to {FORMAT_VERSION}")));
        }
        serde_json::from_slice(json).map_err(unreadable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    #[test]
    fn every_released_format_opens_whole() {
        for entry in
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/records")).unwrap()
        {
            let path = entry.unwrap().path();
            let saved: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
            assert_eq!(serde_json::to_value(Record::load(&path).unwrap()).unwrap(), saved);
        }
    }
}
