use crate::support::{samples, workload};
use crate::{compile, feed, Desk, Ran};
use foxen::internal::readings;
use foxen::internal::reference;
use foxen::internal::Puzzle;
use foxen::internal::Shape;
use foxen::Rules;
use std::process::{Command, Stdio};

/// Bundles and builds a solver, and checks it on the samples, every shape and a hunt.
fn check(puzzle: Puzzle, rules: Rules) -> impl Fn(&str) -> Ran {
    let (desk, rule) = (Desk::new(), rules);
    desk.write("main.rs", desk.run(&format!("bundle {puzzle} --rule {rule}")).stdout);
    compile(&desk.path("main.rs"), &desk.path("main"));
    assert_eq!(desk.run(&format!("judge {puzzle} --rule {rule} --time 60 -- ./main")).code, 0);
    assert_eq!(
        desk.run(&format!("hunt {puzzle} --rule {rule} --time 60 --duration 0.5 -- ./main")).code,
        0
    );
    let run = move |input: &str| {
        let mut command = Command::new(desk.path("main"));
        feed(
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()),
            input.as_bytes(),
        )
    };
    for (input, expected) in samples(puzzle).into_iter().filter(|_| !rules.append_at_length) {
        assert_eq!(
            run(&format!("\u{FEFF}\n{}", input.replace('\n', " \r\n"))),
            Ran::success(&expected)
        );
    }
    for shape in Shape::of(puzzle) {
        let input = workload(puzzle, shape.name, 5000);
        assert!(
            run(&input) == Ran::success(&reference::solve_large(puzzle, &input, rules).unwrap()),
            "{shape}"
        );
    }
    run("").assert_fails(1, "found an empty input");
    run
}

#[test]
fn fox_builds_and_solves() {
    check(Puzzle::Fox, Rules::default())("1\nRok\n").assert_fails(1, "line 2: expected Rock");
}

#[test]
fn ball_builds_and_solves() {
    check(Puzzle::Ball, Rules::default())("1\nA passes the ball to B\n")
        .assert_fails(1, "\"B\" receives");
}

#[test]
fn quest_builds_and_solves_and_skips_unknown_lines() {
    let run = check(Puzzle::Quest, Rules::default());
    assert_eq!(run("a b\nShuffle\nSort\nStop\n"), Ran::success("b a\n"));
}

#[test]
fn quest_carries_its_rules() {
    let run = check(Puzzle::Quest, *readings().last().unwrap());
    assert_eq!(run("a B\nDelete -1\nSort\nPut c 2\nStop\n"), Ran::success("B a c\n"));
}
