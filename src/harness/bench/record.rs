//! What `--save` and `--json` write, and `--baseline` reads. Saved results must open in every later release.

use super::workload::Workload;
use crate::files::error::Context;
use crate::harness::error::{Error, Result};
use crate::harness::workspace::plain_text;
use crate::printable::printable;
use serde::{Deserialize, Serialize};
use std::env::consts::ARCH;
use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

/// Version 2 has other subjects than foxen, and users' files. Version 3 has other readings.
const LATEST_VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    format_version: u32,
    foxen_version: String,
    pub(super) toolchain: String,
    pub(super) machine: Machine,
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

impl Record {
    pub(crate) fn new(unit: Unit, time_limit_seconds: f64) -> Self {
        Self {
            format_version: 1,
            foxen_version: env!("CARGO_PKG_VERSION").into(),
            toolchain: rustc_version_runtime::version_meta().short_version_string,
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
        let text = File::open(path).and_then(plain_text);
        text.and_then(|mut text| text.read_to_end(&mut json))
            .cannot("read", path)?;

        let refuse = |why: String| Error::BadRecord {
            path: printable(path),
            why: printable(why),
        };
        let unreadable = |error| refuse(format!("expected a result of foxen bench: {error}"));
        let Versioned { format_version } = serde_json::from_slice(&json).map_err(unreadable)?;
        if format_version > LATEST_VERSION {
            return Err(refuse(format!(
                "format {format_version} is from a later foxen; this one reads up to \
                 {LATEST_VERSION}"
            )));
        }
        serde_json::from_slice(&json).map_err(unreadable)
    }

    pub(crate) fn add(&mut self, workload: Workload) {
        self.format_version = self.format_version.max(workload.format_version());
        self.workloads.push(workload);
    }
}

/// The machine that a result was taken on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Machine {
    cpu: String,
    cores: usize,
    system: String,
}

impl Machine {
    fn this_one() -> Self {
        let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = cpuinfo
            .lines()
            .find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        let cpu = model.map(|(_, name)| name.trim().into());
        #[cfg(unix)]
        let system = {
            let uname = rustix::system::uname();
            [uname.sysname(), uname.release(), uname.machine()]
                .map(|part| part.to_string_lossy().into_owned())
        };
        #[cfg(windows)]
        let (system, cpu) = (
            ["Windows", ARCH],
            cpu.or(std::env::var("PROCESSOR_IDENTIFIER").ok()),
        );
        Self {
            cpu: cpu.unwrap_or(ARCH.into()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            system: system.join(" "),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {} cores, {}",
            printable(&self.cpu),
            self.cores,
            printable(&self.system)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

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
        for version in 1..=LATEST_VERSION {
            let path = format!(
                "{}/tests/records/version-{version}.json",
                env!("CARGO_MANIFEST_DIR")
            );
            let saved: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
            assert_eq!(saved["format_version"], version);
            let opened = serde_json::to_value(Record::load(path.as_ref()).unwrap()).unwrap();
            assert!(holds(&opened, &saved), "{opened:#}");
        }
    }
}
