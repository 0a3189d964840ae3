//! `Solver` with tiny chunks, a tiny budget and several threads, from pipes and from files, against
//! the library's functions.

use crate::ball::permutation;
use crate::support::properties::assert_same_within;
use crate::support::workload;
use foxen::internal::{scaled_down, Random};
use foxen::Puzzle::{Ball, Fox};
use foxen::{Rules, Solver};

/// With the first, the store moves to disk at once and parts are split again. With the last, it
/// moves after some thousand rows.
const BUDGETS: [usize; 3] = [2000, 60_000, 400_000];

/// Solves ball's `input` within each budget, on 1, 3 and 8 threads. Returns the error, if any.
#[track_caller]
fn assert_same_as_in_memory(input: &str, budgets: &[usize]) -> Option<String> {
    let limits = Vec::from_iter(
        budgets
            .iter()
            .flat_map(|&memory| [(memory, 1), (memory, 3), (memory, 8)]),
    );
    assert_same_within(
        (Ball, Rules::default()),
        input.as_bytes(),
        &[5000, 70_000],
        &limits,
    )
    .1
}

#[test]
fn the_answer_is_the_same_on_disk_as_in_memory() {
    let mut random = Random::new(2);
    for size in [0, 1, 2, 50, 3000] {
        let input = format!("{size}\n{}", permutation(&mut random, size).join("\n"));
        assert_eq!(assert_same_as_in_memory(&input, &BUDGETS), None);
    }
    assert_eq!(
        assert_same_as_in_memory(&workload(Ball, "random", 10_000), &BUDGETS),
        None
    );
    assert_eq!(
        assert_same_as_in_memory(&workload(Ball, "random", 60_000), &[1 << 20, 1 << 26]),
        None
    );
}

#[test]
fn threads_find_what_one_finds() {
    let input = workload(Ball, "random", 50_000);
    assert_eq!(assert_same_as_in_memory(&input, &[1 << 22]), None);
    let lines = Vec::from_iter(input.lines());
    for at in [1, 20_000, 50_000] {
        let broken = input.replacen(lines[at], &format!("{} Jr", lines[at]), 1);
        assert!(assert_same_as_in_memory(&broken, &[1 << 22]).is_some());
    }

    // The index does not look for a receiver that comes twice, yet must cope with one on every row.
    let with_one_receiver = |from: usize| {
        let row = |line: &&str| format!("{} to Z\n", line.rsplit_once(" to ").unwrap().0);
        lines[..from].join("\n") + "\n" + &String::from_iter(lines[from..].iter().map(row))
    };
    for from in [35_000, 49_999] {
        let error = assert_same_as_in_memory(&with_one_receiver(from), &[1 << 22]).unwrap();
        assert!(error.starts_with(&format!("line {}: expected everyone to receive", from + 2)));
    }

    // Long names at the end make the input far larger than its first rows suggested.
    let long = |person| format!("{}{person}", "n".repeat(100_000));
    let rows = (0..40).map(|at| format!("{} passes the ball to {}\n", long(at), long(at ^ 1)));
    let input = input.replacen("50000", "50040", 1) + &String::from_iter(rows);
    assert_eq!(assert_same_as_in_memory(&input, &[9 << 20]), None);
}

#[test]
fn threads_join_parts_as_one_does() {
    let input = workload(Ball, "long", 60_000);
    assert_eq!(assert_same_as_in_memory(&input, &[1 << 25]), None);
    let lines = Vec::from_iter(input.lines());
    let strangers = [59_000, 30_000, 20_000, 40_000].map(|at| lines[at]);
    let broken = strangers.iter().fold(input.clone(), |text, line| {
        text.replacen(line, &format!("{line} Jr"), 1)
    });
    assert!(assert_same_as_in_memory(&broken, &[1 << 25])
        .unwrap()
        .starts_with("line 20001:"));
}

#[test]
fn names_longer_than_a_chunk_survive() {
    let name = |person: usize| format!("{}{}", "n".repeat(200_000), person % 5);
    let rows =
        (0..5).map(|person| format!("{} passes the ball to {}\n", name(person), name(person + 2)));
    assert_eq!(
        assert_same_as_in_memory(&format!("5\n{}", String::from_iter(rows)), &BUDGETS),
        None
    );
}

#[test]
fn long_names_after_long_runs_of_blank_lines_survive() {
    for length in (126..130).chain(254..258).chain(16_382..16_386) {
        let name = "n".repeat(length);
        let gap = "\n".repeat(length - 2);
        let rows = format!("{gap}A passes the ball to {name}\n{name} passes the ball to A\n");
        assert_eq!(
            assert_same_as_in_memory(&format!("2\n{rows}"), &[2000]),
            None
        );
        assert!(assert_same_as_in_memory(&format!("4\n{rows}{rows}"), &[2000]).is_some());
    }
}

#[test]
fn the_errors_are_the_same_on_disk_as_in_memory() {
    let mut random = Random::new(3);
    for _ in 0..40 {
        let mut rows = permutation(&mut random, 600);
        for _ in 0..=random.below(3) {
            let at = random.index(rows.len());
            let other = random.pick(&rows);
            let (passer, receiver) = other
                .split_once(" passes the ball to ")
                .unwrap_or(("X", "Y\n"));
            rows[at] = match random.below(6) {
                0 => format!("{passer} passes the ball to Stranger{at}\n"),
                1 => format!("\nNewcomer{at} passes the ball to {receiver}"),
                2 | 3 => format!("{} {at}\n", rows[at].trim_end()),
                4 => "nonsense\n".into(),
                _ => String::new(),
            };
        }
        assert!(
            assert_same_as_in_memory(&format!("600\n{}", rows.concat()), &BUDGETS[..2]).is_some()
        );
    }
}

/// Circles of people who are numbers, with one to three of those then changed at random.
fn damaged_passes(random: &mut Random, count: usize) -> Vec<(usize, usize)> {
    let mut receivers = Vec::from_iter(0..count);
    for at in 0..count {
        receivers.swap(at, at / 2);
    }
    let mut passes = Vec::from_iter(receivers.into_iter().enumerate());
    random.shuffle(&mut passes);

    for _ in 0..=random.below(3) {
        let (passer, receiver) = &mut passes[random.index(count)];
        let person = random.index(2 * count);
        if random.one_in(2) {
            *passer = person;
        } else {
            *receiver = person;
        }
    }
    passes
}

/// The row that must be reported, and a part of its message.
fn first_flaw(passes: &[(usize, usize)]) -> Option<(usize, String)> {
    for (row, &(passer, receiver)) in passes.iter().enumerate() {
        let earlier = &passes[..row];
        if earlier.iter().any(|&(other, _)| other == passer) {
            return Some((row, format!("\"p{passer}\" passes the ball twice")));
        }
        if earlier.iter().any(|&(_, other)| other == receiver) {
            return Some((row, format!("\"p{receiver}\" receives the ball twice")));
        }
    }

    for (row, &(_, receiver)) in passes.iter().enumerate() {
        if passes.iter().all(|&(passer, _)| passer != receiver) {
            return Some((row, format!("\"p{receiver}\" receives the ball and")));
        }
    }
    None
}

#[test]
fn flaws_are_the_first_by_the_rules_whatever_the_limits() {
    let mut random = Random::new(5);
    for _ in 0..150 {
        let count = 1 + random.index(400);
        let passes = damaged_passes(&mut random, count);
        let mut input = format!("{count}\n");
        for (passer, receiver) in &passes {
            input += &format!("\np{passer} passes the ball to p{receiver}\n");
        }

        let error = assert_same_as_in_memory(&input, &[2000]);

        let flaw = first_flaw(&passes);
        assert_eq!(error.is_some(), flaw.is_some());
        if let (Some(error), Some((row, flaw))) = (error, flaw) {
            // The count is on line 1, and a blank line comes before each row.
            assert!(error.starts_with(&format!("line {}:", 2 * row + 3)));
            assert!(error.contains(&flaw));
        }
    }
}

#[test]
fn short_rows_may_have_answers_of_any_length() {
    let long = |at: usize| format!("{}{at}", "L".repeat(3000 * (at % 40) + 1));
    let pass = |from: String, to: String| format!("{from} passes the ball to {to}\n");
    let mut rows = String::from_iter((0..300).map(|at| pass(format!("s{at}"), format!("t{at}"))));
    rows.extend(
        (0..300).map(|at| pass(long(at), format!("s{at}")) + &pass(format!("t{at}"), long(at))),
    );
    let input = format!("900\n{rows}");
    crate::support::properties::assert_matches_reference(Ball, &input, Rules::default());
    assert_eq!(assert_same_as_in_memory(&input, &[60_000, 1 << 23]), None);
}

#[test]
fn an_endless_run_of_repeats_ends_with_its_error() {
    let valid = permutation(&mut Random::new(4), 20_000).concat();
    for (again, line) in [("Z passes the ball to Z\n", 20_003), (&valid, 20_002)] {
        let start = format!("{}\n{valid}", u64::MAX);
        let endless = start.bytes().chain(again.bytes().cycle().take(1 << 26));
        let mut input = std::collections::VecDeque::from_iter(endless);
        let solver = scaled_down(Solver::new(Ball).threads(2), 1 << 20);
        let error = solver
            .solve(&mut input, Vec::new())
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with(&format!("line {line}: expected everyone to pass")),
            "{error}"
        );
        assert!(input.len() > 1 << 25);
    }
}

#[test]
fn fox_ends_where_the_library_does_on_any_threads() {
    let mut random = Random::new(6);
    for shape in ["random", "crlf", "untidy"].repeat(25) {
        let game = workload(Fox, shape, 3000);
        let mut lines = Vec::from_iter(game.lines().map(String::from));
        lines[0] = random.pick(&[0, 1, 1500, 2999, 3000, 3001]).to_string();
        for _ in 0..random.below(3) {
            let at = 1 + random.index(3000);
            lines[at] = random.pick(&["Foxen", "Rok", "", "\n \n"]).into();
        }
        let limits = [(2000, 1), (20_000, 3), (40_000, 8)];
        assert_same_within(
            (Fox, Rules::default()),
            lines.join("\n").as_bytes(),
            &[900],
            &limits,
        );
    }
}

#[test]
fn one_name_on_every_later_line_is_an_error_and_no_endless_split() {
    let rows = permutation(&mut Random::new(4), 2000).concat()
        + &"Z passes the ball to Z\n".repeat(50_000);
    let error = assert_same_as_in_memory(&format!("52000\n{rows}"), &BUDGETS);
    assert_eq!(
        error.unwrap(),
        "line 2003: expected everyone to pass once, but \"Z\" passes the ball twice"
    );
}

#[test]
fn counts_that_lie_titles_and_flaws_give_the_same_errors_and_warnings() {
    let mut random = Random::new(7);
    let mut outcomes = std::collections::HashSet::new();
    for _ in 0..60 {
        let mut rows = permutation(&mut random, 300);
        let count = random.pick(&[0, 1, 150, 299, 300, 300, 300, 301, u64::MAX]);
        let extra = [
            random.pick(&rows),
            "nonsense\n".into(),
            "\n \r\n".repeat(90),
        ];
        for _ in 0..random.below(3) {
            let at = random.pick(&[0, 149, 150, 299, 300]);
            rows.insert(at, random.pick(&extra));
        }

        let title = random.pick(&["", "Sample Input\n"]);
        let input = format!("{title}{count}\n{}", rows.concat());
        let error = assert_same_as_in_memory(&input, &[9000, 200_000]);
        outcomes.insert(error.map(|it| it.split(' ').nth(3).unwrap().to_owned()));
    }
    // No error, a flaw, a bad line and too few rows.
    assert!(outcomes.len() >= 4, "{outcomes:?}");
}

#[test]
fn no_break_spaces_are_plain_ones_in_any_chunk_of_a_file() {
    let mut random = Random::new(8);
    let file = tempfile::NamedTempFile::new().unwrap();
    for (puzzle, surplus) in [(Fox, ""), (Fox, "Rock\n"), (Ball, "")] {
        let pad = |line| {
            format!(
                "{line}{}\n",
                random.pick(&["", "", "", "", "", "", " ", "\n "])
            )
        };
        let mut plain = String::from_iter(workload(puzzle, "random", 3000).lines().map(pad));
        plain += &(" \n".repeat(900) + surplus);

        for memory in [4000, 90_000] {
            let solver = scaled_down(Solver::new(puzzle).threads(3), memory);
            let [expected, found] = [" ", "\u{A0}"].map(|space| {
                std::fs::write(&file, plain.replace(' ', space)).unwrap();
                let mut answer = Vec::new();
                let warnings = solver.solve_file(&file, &mut answer).unwrap();
                (answer, warnings)
            });
            assert!(found == expected);
            assert_eq!(found.1.is_empty(), surplus.is_empty());
        }
    }
}
