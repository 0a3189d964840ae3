//! The gate's decisions on made-up figures.

use super::*;
use crate::harness::bench::measured::Role;
use crate::harness::bench::recipe::{Origin, Recipe};
use crate::harness::bench::workload::Workload;
use crate::puzzle::Puzzle;

const TIME: Gate = Gate {
    time_percent: Some(10.0),
    memory_percent: None,
    max_bytes: None,
};
const MEMORY: Gate = Gate {
    time_percent: None,
    memory_percent: Some(10.0),
    max_bytes: None,
};

fn steady(role: Role, seconds: f64, mib: f64) -> Measured {
    let command = if role == Role::Subject { "new" } else { "old" };
    Measured::made_up(command, role, &[seconds; 11], mib)
}

fn failed(role: Role, outcome: Outcome) -> Measured {
    let mut result = steady(role, 1.0, 1.0);
    result.fail(outcome, Vec::new());
    result
}

fn assessed(gate: Gate, name: &str, mut results: Vec<Measured>) -> Workload {
    gate.assess(&mut results);
    gate.hold_to_limit(&mut results[0]);
    let recipe = Recipe::new(Puzzle::Fox, Origin::File(name.as_ref()));
    Workload::new(recipe).with_commands(results)
}

fn decision(gate: Gate, subject: Measured, other: Measured) -> String {
    let workload = assessed(gate, "a.in", vec![subject, other]);
    match gate.decide(&[workload]) {
        Ok(()) => "passed".into(),
        Err(objection) => objection.to_string(),
    }
}

#[test]
fn time_is_held_to_other_solutions_and_the_baseline() {
    for role in [Role::Against, Role::Baseline] {
        let at = |seconds| {
            decision(
                TIME,
                steady(Role::Subject, seconds, 99.0),
                steady(role, 1.0, 1.0),
            )
        };
        assert_eq!([at(0.1), at(1.09)], ["passed"; 2]);
        let expected =
            "regression: on fox a.in, the tested program new is more than 10% slower than old";
        assert_eq!(at(1.11), expected);
    }
}

#[test]
fn memory_must_exceed_both_the_percentage_and_the_noise() {
    let at = |new, old| {
        decision(
            MEMORY,
            steady(Role::Subject, 9.0, new),
            steady(Role::Against, 1.0, old),
        )
    };
    assert_eq!(
        [at(1.0, 100.0), at(109.0, 100.0), at(1.9, 1.0)],
        ["passed"; 3]
    );
    assert!(
        at(111.0, 100.0).contains("over 10% more memory than old (111.0 MiB against 100.0 MiB)")
    );
    assert!(at(2.1, 1.0).starts_with("regression"));
}

#[test]
fn a_regression_in_both_time_and_memory_names_both() {
    let new = steady(Role::Subject, 2.0, 9.0);
    let old = steady(Role::Against, 1.0, 1.0);
    let decided = decision(MEMORY.with_default_percent(10.0), new, old);
    assert!(decided.contains("slower than old and takes over 10% more"));
}

#[test]
fn one_high_peak_is_no_regression() {
    let mut spiked = steady(Role::Subject, 1.0, 10.0);
    spiked.add_peak(Some(10 << 20));
    spiked.add_peak(Some(50 << 20));
    assert_eq!(
        decision(MEMORY, spiked, steady(Role::Against, 1.0, 10.0)),
        "passed"
    );
}

#[test]
fn an_interval_across_the_limit_passes_with_a_doubt() {
    let noisy = Measured::made_up("new", Role::Subject, &[[1.0, 1.3, 1.3]; 4].concat(), 1.0);
    let workload = assessed(TIME, "a.in", vec![noisy, steady(Role::Against, 1.0, 1.0)]);
    assert_eq!(TIME.doubts(&workload).len(), 1);
    assert_eq!(MEMORY.doubts(&workload).len(), 0);
    assert_eq!(TIME.decide(&[workload]), Ok(()));
}

#[test]
fn a_subject_that_times_out_never_passes() {
    let decided = |gate: Gate, other| {
        let results = vec![failed(Role::Subject, Outcome::TimedOut), other];
        gate.decide(&[assessed(gate, "a.in", results)])
    };
    let regression = "the tested program new exceeded --time on fox a.in, while old finished";
    let excess =
        || Objection::OverLimit("the tested program new exceeded --time on fox a.in".into());

    for gate in [TIME, MEMORY] {
        for other in [
            steady(Role::Against, 1.0, 1.0),
            steady(Role::Against, 59.0, 1.0),
            steady(Role::Baseline, 1.0, 1.0),
        ] {
            assert_eq!(
                decided(gate, other),
                Err(Objection::Regression(regression.into()))
            );
        }
        for other in [
            steady(Role::Yardstick, 1.0, 1.0),
            failed(Role::Against, Outcome::TimedOut),
        ] {
            assert_eq!(decided(gate, other), Err(excess()));
        }
    }
    let faster = steady(Role::Against, 1.0, 1.0);
    assert_eq!(decided(Gate::default(), faster), Err(excess()));
}

#[test]
fn the_highest_peak_of_the_subject_alone_is_held_to_the_limit() {
    let gate = Gate {
        max_bytes: Some(64 << 20),
        ..Gate::default()
    };
    let beside_a_hog = |subject| decision(gate, subject, steady(Role::Against, 1.0, 900.0));
    let mut subject = steady(Role::Subject, 1.0, 64.0);
    subject.add_peak(Some(1 << 20));
    assert_eq!(beside_a_hog(subject.clone()), "passed");

    subject.add_peak(Some(65 << 20));
    assert!(beside_a_hog(subject).ends_with("it took 65.0 MiB, and the limit is 64.0 MiB"));

    let mut with_no_peak = Measured::new("new", Role::Subject);
    with_no_peak.add_sample(1.0);
    assert!(beside_a_hog(with_no_peak).starts_with("--memory had nothing to compare"));
}

#[test]
fn every_workload_must_be_compared() {
    let subject = || steady(Role::Subject, 9.0, 9.0);
    for gate in [TIME, MEMORY] {
        for others in [
            vec![],
            vec![steady(Role::Yardstick, 1.0, 1.0)],
            vec![failed(Role::Against, Outcome::TimedOut)],
        ] {
            let held = assessed(
                gate,
                "a.in",
                vec![subject(), steady(Role::Baseline, 9.0, 9.0)],
            );
            let lone = assessed(gate, "b.in", [vec![subject()], others].concat());
            let workloads = [held, lone];
            let decided = gate.decide(&workloads);
            assert!(
                matches!(decided, Err(Objection::NothingCompared(why)) if why.contains("b.in"))
            );
            assert_eq!(Gate::default().decide(&workloads), Ok(()));
        }
    }
}

#[test]
fn the_gravest_objection_of_any_workload_is_the_one_given() {
    let old = || steady(Role::Against, 1.0, 1.0);
    let workloads = [
        assessed(TIME, "a.in", vec![steady(Role::Subject, 1.0, 1.0)]),
        assessed(TIME, "b.in", vec![steady(Role::Subject, 2.0, 1.0), old()]),
        assessed(
            TIME,
            "c.in",
            vec![failed(Role::Subject, Outcome::Crashed), old()],
        ),
    ];
    assert!(matches!(
        TIME.decide(&workloads[..2]),
        Err(Objection::Regression(_))
    ));
    let wrong = "the tested program new did not give the right answer on fox c.in";
    assert_eq!(
        TIME.decide(&workloads),
        Err(Objection::WrongAnswer(wrong.into()))
    );
}
