//! An earlier record, and how far it can be compared with this run.

use super::contender::Contender;
use super::gate::Gate;
use super::measured::{Measured, Role};
use super::record::{Record, Unit};
use super::statistics::Estimate;
use super::workload::Workload;
use crate::printable::printable;
use std::fmt;

/// Where no percentage is given, a command that is not gated is mentioned if it is this much worse.
const NOTABLE_PERCENT: f64 = 10.0;

/// The warning, if the baseline was taken on another machine.
pub(crate) fn machine_difference(baseline: &Record, current: &Record) -> Option<String> {
    let old = baseline.machine();
    let new = current.machine();
    if old == new {
        return None;
    }
    Some(format!(
        "the baseline's machine differs: it was {old}, and this is {new}"
    ))
}

/// The warning, if the figures that `subject` is held to are known to be from another toolchain.
pub(crate) fn toolchain_difference(baseline: &Record, subject: &Contender) -> Option<String> {
    let toolchain = subject.toolchain()?;
    let held_to = baseline
        .workloads()
        .iter()
        .find_map(|old| counterpart(old.commands(), subject.label(), subject.role()))?;
    // A record has only its subject's toolchain, and not that of an `--against` command.
    if held_to.role() != subject.role() {
        return None;
    }

    let saved = baseline.subjects_toolchains();
    if saved.is_empty() || saved.contains(&toolchain) {
        return None;
    }
    let old = printable(saved.join(" and "));
    let new = printable(toolchain);
    Some(format!(
        "the baseline's toolchain differs: it was {old}, and this is {new}"
    ))
}

/// The figures that were saved for exactly the input of `workload`, or why there are none.
pub(crate) fn figures<'a>(
    baseline: &'a Record,
    unit: Unit,
    workload: &Workload,
) -> Result<&'a [Measured], String> {
    if baseline.unit() != unit {
        return Err(
            "--instructions must be given for both the baseline and this run, or for \
                    neither"
                .into(),
        );
    }
    let saved = baseline.workloads();
    let is_alike = |old: &&Workload| {
        old.has_same_text(workload) && old.io() == workload.io() && old.rule() == workload.rule()
    };
    match saved.iter().find(is_alike) {
        Some(old) => Ok(old.commands()),
        None => Err(why_none_is_alike(saved, workload)),
    }
}

/// Tells how the nearest of the `saved` workloads differs from `workload`.
fn why_none_is_alike(saved: &[Workload], workload: &Workload) -> String {
    if let Some(old) = saved.iter().find(|old| old.has_same_text(workload)) {
        if old.rule() == workload.rule() {
            return "the baseline's --io differs".into();
        }
        let rule = printable(old.rule());
        return format!("the baseline's --rule differs: it was {rule}");
    }

    match saved.iter().find(|old| old.has_same_origin(workload)) {
        Some(old) => {
            let lines = old.lines();
            format!("the baseline's input differs: it was a different one, of {lines} lines")
        }
        None => "the baseline was not run on this input".into(),
    }
}

/// What a subject is held to: its own figures, even from a run in which it was `--against`, or
/// else those of another build that was the subject. foxen stands in for no other program.
pub(crate) fn counterpart<'a>(
    saved: &'a [Measured],
    command: &str,
    role: Role,
) -> Option<&'a Measured> {
    if role == Role::Subject {
        let own = solutions(saved).find(|old| is_same_command(old.command(), command));
        if own.is_some() {
            return own;
        }
    }
    saved.iter().find(|old| old.role() == role)
}

/// The user's own solutions among `saved`.
fn solutions(saved: &[Measured]) -> impl Iterator<Item = &Measured> {
    saved
        .iter()
        .filter(|old| matches!(old.role(), Role::Subject | Role::Against))
}

/// What has become of a saved solution that is not the subject of this run.
pub(crate) enum Change {
    NotRunAgain,
    Slower { ratio: f64 },
    MoreMemory,
}

/// The words that follow the command in a warning.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotRunAgain => write!(f, "is in the baseline"),
            Self::Slower { ratio } => write!(f, "is {ratio:.2} times as slow as in the baseline"),
            Self::MoreMemory => write!(f, "takes more memory than in the baseline"),
        }
    }
}

/// The commands that a user may wrongly believe to be gated: those that have become worse, and,
/// when foxen is gated, those that were saved and have not run again.
pub(crate) fn ungated<'a>(
    saved: &'a [Measured],
    current: &[Measured],
    gate: Gate,
) -> Vec<(&'a str, Change)> {
    let Some((subject, others)) = current.split_first() else {
        return Vec::new();
    };
    let is_foxen_gated = subject.role() == Role::Foxen && gate.comparing_option().is_some();
    let gate = gate.with_default_percent(NOTABLE_PERCENT);

    let mut changes = Vec::new();
    for old in solutions(saved) {
        // The row of the baseline is called "baseline", and so may a user's command be.
        let is_same = |new: &Measured| {
            new.role() != Role::Baseline && is_same_command(new.command(), old.command())
        };
        if is_same(subject) {
            continue;
        }
        let change = match others.iter().find(|new| is_same(new)) {
            Some(new) => change_for_the_worse(old, new, gate),
            None if is_foxen_gated => Some(Change::NotRunAgain),
            None => None,
        };
        if let Some(change) = change {
            changes.push((old.command(), change));
        }
    }
    changes
}

fn change_for_the_worse(old: &Measured, new: &Measured, gate: Gate) -> Option<Change> {
    let baseline = old.as_baseline()?;
    let ratio = Estimate::unpaired_ratio(new.samples(), baseline.samples())?.median();
    if gate.is_too_slow(ratio) {
        Some(Change::Slower { ratio })
    } else if gate.is_too_large(new, old) {
        Some(Change::MoreMemory)
    } else {
        None
    }
}

/// Whether two commands have the same words, however those are quoted.
pub(crate) fn is_same_command(a: &str, b: &str) -> bool {
    a == b || shlex::split(a).is_some_and(|words| Some(words) == shlex::split(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steady(command: &str, role: Role, seconds: f64) -> Measured {
        Measured::made_up(command, role, &[seconds; 11], seconds)
    }

    /// The command that is found in a baseline whose subject was `old_subject`.
    fn held_to(old_subject: &Measured, command: &str, role: Role) -> Option<String> {
        let saved = [
            old_subject.clone(),
            steady("./a \"b c\"", Role::Against, 2.0),
            steady("wc", Role::Yardstick, 3.0),
        ];
        Some(counterpart(&saved, command, role)?.command().into())
    }

    #[test]
    fn a_subject_is_held_to_its_own_figures_first() {
        let foxen = steady("foxen", Role::Foxen, 1.0);
        assert_eq!(held_to(&foxen, "foxen", Role::Foxen).unwrap(), "foxen");
        assert_eq!(
            held_to(&foxen, "./a 'b c'", Role::Subject).unwrap(),
            "./a \"b c\""
        );
        assert_eq!(held_to(&foxen, "wc", Role::Subject), None);

        let own = steady("./v1", Role::Subject, 1.0);
        assert_eq!(held_to(&own, "./v1", Role::Subject).unwrap(), "./v1");
        assert_eq!(held_to(&own, "./v2", Role::Subject).unwrap(), "./v1");
        assert_eq!(held_to(&own, "foxen", Role::Foxen), None);
    }

    #[test]
    fn commands_are_the_same_however_they_are_quoted() {
        assert!(is_same_command("./v1", "./v1"));
        assert!(is_same_command("./a 'b c'", "./a \"b c\""));
        assert!(!is_same_command("./v1", "./v2"));
    }

    #[test]
    fn a_command_that_is_worse_and_not_gated_is_named() {
        let foxen = || steady("foxen", Role::Foxen, 1.0);
        let mine = |seconds| steady("./mine", Role::Against, seconds);
        let saved = [foxen(), mine(1.0)];
        let gate = Gate {
            time_percent: Some(25.0),
            ..Gate::default()
        };
        let notes = |current: &[Measured]| -> Vec<String> {
            let changes = ungated(&saved, current, gate).into_iter();
            changes
                .map(|(command, change)| format!("{command} {change}"))
                .collect()
        };

        assert_eq!(
            notes(&[foxen(), mine(4.0)]),
            ["./mine is 4.00 times as slow as in the baseline"]
        );
        assert_eq!(notes(&[foxen()]), ["./mine is in the baseline"]);
        assert!(notes(&[foxen(), mine(1.2)]).is_empty());
        assert!(notes(&[steady("./mine", Role::Subject, 4.0), mine(4.0)]).is_empty());
    }

    #[test]
    fn a_command_called_baseline_is_not_mistaken_for_the_baseline() {
        let foxen = || steady("foxen", Role::Foxen, 4.0);
        let saved = [foxen(), steady("baseline", Role::Against, 1.0)];
        let current = [foxen(), foxen().as_baseline().unwrap()];
        assert!(ungated(&saved, &current, Gate::default()).is_empty());
    }
}
