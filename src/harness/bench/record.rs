//! What `--save` and `--json` write, and `--baseline` reads.
//!
//! Saved results must open in every later release.

use super::growth::Growth;
use super::machine::Machine;
use super::measured::Role;
use super::workload::Workload;
use crate::files::error::Context;
use crate::harness::error::{Error, Result};
use crate::harness::process::Limits;
use crate::harness::workspace::plain_text;
use crate::printable::printable;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

/// The format that is written. Each format only adds fields to the one before, except that the
/// meaning of `toolchain` has changed once.
const FORMAT_VERSION: u32 = 4;
/// In earlier formats, `toolchain` is foxen's own compiler whatever the subject is.
const FIRST_WITH_SUBJECTS_TOOLCHAIN: u32 = 4;
/// It separates the toolchains of a subject whose toolchain depends on the puzzle.
const TOOLCHAIN_SEPARATOR: &str = "; ";

/// The names and the order of the fields are those of the saved JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    format_version: u32,
    foxen_version: String,
    /// When the run began, in UTC.
    date: Option<String>,
    /// The subject's compiler or interpreter, if that is known.
    toolchain: Option<String>,
    machine: Machine,
    unit: Unit,
    time_limit_seconds: f64,
    memory_limit_bytes: Option<u64>,
    workloads: Vec<Workload>,
    #[serde(default)]
    growth: Vec<Growth>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Unit {
    Seconds,
    Instructions,
}

impl Record {
    pub(crate) fn new(unit: Unit, limits: Limits) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            foxen_version: env!("CARGO_PKG_VERSION").into(),
            date: Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string()),
            toolchain: None,
            machine: Machine::current(),
            unit,
            time_limit_seconds: limits.time.as_secs_f64(),
            memory_limit_bytes: limits.memory,
            workloads: Vec::new(),
            growth: Vec::new(),
        }
    }

    /// Reads a record, which may be compressed or encoded in any way that an input may.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let json = read_plain_text(path).cannot("read", path)?;
        Self::parse(&json).map_err(|why| Error::BadRecord {
            path: printable(path),
            why: printable(why),
        })
    }

    fn parse(json: &[u8]) -> std::result::Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u32,
        }
        let unreadable = |error| format!("expected a result of foxen bench: {error}");

        // The version is read alone first, since the rest of a later format may not parse.
        let Versioned { format_version } = serde_json::from_slice(json).map_err(unreadable)?;
        if format_version > FORMAT_VERSION {
            return Err(format!(
                "format {format_version} is from a later foxen; this one reads up to \
                 {FORMAT_VERSION}"
            ));
        }
        serde_json::from_slice(json).map_err(unreadable)
    }

    pub(crate) fn add_workloads(&mut self, workloads: Vec<Workload>) {
        self.workloads.extend(workloads);
    }

    pub(crate) fn add_growth(&mut self, growth: Vec<Growth>) {
        self.growth.extend(growth);
    }

    /// Notes a toolchain of the subject that the record does not have yet.
    pub(crate) fn add_toolchain(&mut self, toolchain: &str) {
        let mut all = self.subjects_toolchains();
        all.push(toolchain);
        self.toolchain = Some(all.join(TOOLCHAIN_SEPARATOR));
    }

    /// The list is empty if the record does not tell.
    pub(crate) fn subjects_toolchains(&self) -> Vec<&str> {
        let mut commands = self.workloads.iter().flat_map(Workload::commands);
        let is_the_subjects = self.format_version >= FIRST_WITH_SUBJECTS_TOOLCHAIN
            || commands.any(|command| command.role() == Role::Foxen);
        match &self.toolchain {
            Some(all) if is_the_subjects => all.split(TOOLCHAIN_SEPARATOR).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn machine(&self) -> &Machine {
        &self.machine
    }

    pub(crate) fn unit(&self) -> Unit {
        self.unit
    }

    pub(crate) fn time_limit_seconds(&self) -> f64 {
        self.time_limit_seconds
    }

    pub(crate) fn workloads(&self) -> &[Workload] {
        &self.workloads
    }
}

fn read_plain_text(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    plain_text(File::open(path)?)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;
    use std::fs;

    /// Whether `whole` is `part`, with perhaps more fields in any of its objects.
    fn holds(whole: &Value, part: &Value) -> bool {
        match (whole, part) {
            (Value::Object(whole), Value::Object(part)) => part
                .iter()
                .all(|(key, part)| whole.get(key).is_some_and(|all| holds(all, part))),
            (Value::Array(whole), Value::Array(part)) => {
                whole.len() == part.len() && whole.iter().zip(part).all(|(a, b)| holds(a, b))
            }
            _ => whole == part,
        }
    }

    #[test]
    fn every_released_format_opens_whole() {
        for version in 1..=FORMAT_VERSION {
            let path = format!(
                "{}/tests/records/version-{version}.json",
                env!("CARGO_MANIFEST_DIR")
            );
            let saved: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
            assert_eq!(saved["format_version"], version);

            let record = Record::load(path.as_ref()).unwrap();
            let opened = serde_json::to_value(record).unwrap();
            assert!(holds(&opened, &saved), "{opened:#}");
        }
    }
}
