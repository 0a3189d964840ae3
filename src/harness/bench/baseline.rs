//! An earlier record, and how far it can be compared with this run.

use super::record::{Measured, Outcome, Record, Role, Workload};
use crate::printable::printable;

/// What differs between the records as wholes.
pub(crate) fn differences(baseline: &Record, now: &Record) -> Vec<String> {
    let mut notes = Vec::new();
    if baseline.machine != now.machine {
        notes.push(format!(
            "the baseline's machine differs: it was {}, and this is {}",
            baseline.machine, now.machine
        ));
    }
    if baseline.toolchain != now.toolchain {
        notes.push(format!(
            "the baseline's toolchain differs: it was {}",
            printable(&baseline.toolchain)
        ));
    }
    notes
}

/// foxen's earlier figures on the very input of `workload`, or why there are none.
pub(crate) fn counterpart(
    baseline: &Record,
    now: &Record,
    workload: &Workload,
) -> Result<Measured, String> {
    if baseline.unit != now.unit {
        return Err("only one of the baseline and this run counts instructions".into());
    }
    let same_shape = |old: &&Workload| old.puzzle == workload.puzzle && old.shape == workload.shape;
    let alike = Vec::from_iter(baseline.workloads.iter().filter(same_shape));
    let first = alike.first().ok_or("the baseline's inputs differ: it has no such workload")?;
    let same_input =
        Vec::from_iter(alike.iter().filter(|old| old.input_sha256 == workload.input_sha256));
    if same_input.is_empty() {
        return Err(format!(
            "the baseline's input differs: it had {} lines and another digest",
            first.lines
        ));
    }
    let old =
        same_input.iter().find(|old| old.io == workload.io).ok_or("the baseline's --io differs")?;
    let is_usable = |old: &&Measured| {
        old.role == Role::Foxen
            && old.outcome == Outcome::Ok
            && !old.samples.is_empty()
            && old.samples.iter().all(|&sample| sample > 0.0)
    };
    let foxen =
        old.commands.iter().find(is_usable).ok_or("the baseline has no figure for foxen")?;
    Ok(Measured {
        command: "baseline".into(),
        role: Role::Baseline,
        regression: false,
        ..foxen.clone()
    })
}
