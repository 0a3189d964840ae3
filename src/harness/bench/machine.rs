//! The machine that a result was taken on.

use crate::printable::printable;
use serde::{Deserialize, Serialize};
use std::env::consts::ARCH;
use std::{fmt, fs};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Machine {
    cpu: String,
    cores: usize,
    system: String,
}

impl Machine {
    pub(super) fn this_one() -> Self {
        let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model =
            cpuinfo.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        let cpu = model.map(|(_, name)| name.trim().into());
        #[cfg(unix)]
        let system = {
            let uname = rustix::system::uname();
            [uname.sysname(), uname.release(), uname.machine()]
                .map(|part| part.to_string_lossy().into_owned())
        };
        #[cfg(windows)]
        let (system, cpu) = (["Windows", ARCH], cpu.or(std::env::var("PROCESSOR_IDENTIFIER").ok()));
        Self {
            cpu: cpu.unwrap_or(ARCH.into()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            system: system.join(" "),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} cores, {}", printable(&self.cpu), self.cores, printable(&self.system))
    }
}
