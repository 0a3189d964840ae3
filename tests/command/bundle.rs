//! The bundles as they are printed and compiled.

use crate::support::{assert_contains, samples, workload};
use crate::{compile, feed, Desk, Ran};
use foxen::internal::{readings, reference, Shape};
use foxen::Puzzle;
use foxen::Rules;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

struct Bundle {
    desk: Desk,
    puzzle: Puzzle,
    rules: Rules,
}

impl Bundle {
    fn build(puzzle: Puzzle, rules: Rules) -> Self {
        let desk = Desk::new();
        desk.write(
            "main.rs",
            desk.run(&format!("bundle {puzzle} --rule {rules}")).stdout,
        );
        compile(&desk.path("main.rs"), &desk.path("main"));
        Self {
            desk,
            puzzle,
            rules,
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(self.desk.path("main"));
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn run(&self, input: &str) -> Ran {
        feed(&mut self.command(), input.as_bytes())
    }

    fn assert_matches_reference(&self, input: &str) {
        let expected = reference::solve(self.puzzle, input, self.rules).unwrap();
        assert!(
            self.run(input) == Ran::success(&expected),
            "{}: {input:.200}",
            self.rules
        );
    }

    /// Checks it on the samples, every shape, the judge's cases and a hunt.
    fn assert_right(&self) {
        let Self {
            desk,
            puzzle,
            rules,
        } = self;
        for tool in ["judge", "hunt --duration 0.5"] {
            let ran = desk.run(&format!(
                "{tool} {puzzle} --rule {rules} --time 60 -- ./main"
            ));
            assert_eq!(ran.code, 0, "{ran:?}");
        }

        if !rules.append_at_length {
            for (input, expected) in samples(*puzzle) {
                let untidy = format!("\u{FEFF}\n{}", input.replace('\n', " \r\n"));
                assert_eq!(self.run(&untidy), Ran::success(&expected));
            }
        }

        for shape in Shape::of(*puzzle) {
            self.assert_matches_reference(&workload(*puzzle, shape.name(), 5000));
        }
        self.run("").assert_fails(1, "found an empty input");
    }
}

#[test]
fn fox_builds_and_solves() {
    let fox = Bundle::build(Puzzle::Fox, Rules::default());
    fox.assert_right();

    let ran = fox.run("2\nFox\nRok\n");
    ran.assert_fails(1, "line 3: expected Rock");
    assert_eq!(ran.stdout, "Foxen\n");
}

#[test]
fn fox_answers_before_it_waits_and_stops_at_foxen() {
    let fox = Bundle::build(Puzzle::Fox, Rules::default());
    let mut child = fox.command().spawn().unwrap();
    let mut moves = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();

    for (sent, expected) in [
        ("9\nRock\n", "Paper"),
        ("Fox\n \nPa", "Foxen"),
        ("per\n", "Scissors"),
    ] {
        moves.write_all(sent.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), expected);
    }
    moves.write_all(b"Foxen\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn ball_builds_and_solves() {
    let ball = Bundle::build(Puzzle::Ball, Rules::default());
    ball.assert_right();

    let ran = ball.run("2\nA passes the ball to A\nA passes the ball to A\n");
    ran.assert_fails(1, "\"A\" to pass once");
    assert_eq!(ran.stdout, "");
}

#[test]
fn a_failed_write_is_exit_4_unless_the_reader_has_gone() {
    let ball = Bundle::build(Puzzle::Ball, Rules::default());
    ball.desk
        .write("in", workload(Puzzle::Ball, "random", 20_000));

    let ran = ball
        .desk
        .shell("{ ./main <in; echo $? >&2; } | head -c 1 >/dev/null");
    assert_eq!(ran.stderr, "0\n");
    ball.desk
        .shell("trap '' XFSZ; ulimit -f 1; ./main <in >out")
        .assert_fails(4, "too large");
}

#[test]
fn quest_builds_and_solves_and_skips_unknown_lines() {
    let quest = Bundle::build(Puzzle::Quest, Rules::default());
    quest.assert_right();
    assert_eq!(
        quest.run("a b\nShuffle\nSort\nStop\n"),
        Ran::success("b a\n")
    );
}

#[test]
fn quest_carries_each_reading() {
    let input = "x a B c\nDelete -1\nSort\nPut y 0\nPut d 3\nPut e 5\nStop\n";
    let mut answers = Vec::new();
    for rules in readings() {
        let quest = Bundle::build(Puzzle::Quest, rules);
        quest.assert_matches_reference(input);
        answers.push(quest.run(input).stdout);
        if Some(&rules) == readings().last() {
            quest.assert_right();
        }
    }

    answers.sort();
    answers.dedup();
    assert_eq!(answers.len(), readings().len());
}

#[test]
fn only_quest_comes_with_a_note_that_its_site_has_no_rust() {
    let desk = Desk::new();
    let quest = desk.run("bundle quest");
    assert_eq!(quest.code, 0);
    assert_contains(&quest.stderr, "SoftUni offers no Rust");

    for puzzle in ["fox", "ball"] {
        assert_eq!(desk.run(&format!("bundle {puzzle}")).stderr, "");
    }
}
