use crate::ball::permutation;
use crate::support::properties::{ball_within, solved, Cut};
use crate::support::workload;
use foxen::internal::Puzzle::Ball;
use foxen::internal::Random;
use foxen::Rules;

/// From a spill at the first row, with partitions split again, to one after some thousand.
const BUDGETS: [usize; 3] = [0, 60_000, 400_000];

#[track_caller]
fn assert_same_as_in_memory(input: &str, budgets: &[usize]) -> Option<String> {
    let in_memory = solved(Ball, input.as_bytes(), Rules::default());
    for (&memory, threads) in budgets.iter().zip([false, true].into_iter().cycle()) {
        let spilled = ball_within(memory, threads, Cut::new(input.as_bytes(), &[5000, 70_000]));
        assert_eq!(spilled.1, in_memory.1, "within {memory}");
        assert!(spilled.0 == in_memory.0, "within {memory}");
    }
    in_memory.1
}

#[test]
fn spilling_gives_the_answer_of_memory() {
    let mut random = Random::new(2);
    for size in [0, 1, 2, 50, 3000] {
        let input = format!("{size}\n{}", permutation(&mut random, size).join("\n"));
        assert_eq!(assert_same_as_in_memory(&input, &BUDGETS), None);
    }
    assert_eq!(assert_same_as_in_memory(&workload(Ball, "random", 10_000), &BUDGETS), None);
    assert_eq!(
        assert_same_as_in_memory(&workload(Ball, "random", 60_000), &[1 << 20, 1 << 26]),
        None
    );
}

#[test]
fn two_threads_find_what_one_finds() {
    let input = workload(Ball, "random", 50_000);
    assert_eq!(assert_same_as_in_memory(&input, &[1 << 26; 2]), None);
    let lines = Vec::from_iter(input.lines());
    for at in [1, 20_000, 50_000] {
        let broken = input.replacen(lines[at], &format!("{} Jr", lines[at]), 1);
        assert!(assert_same_as_in_memory(&broken, &[1 << 26; 2]).is_some());
    }
    // The second thread's index does not notice a receiver that comes twice, or on every row.
    let with_one_receiver = |from: usize| {
        let row = |line: &&str| format!("{} to Z\n", line.rsplit_once(" to ").unwrap().0);
        lines[..from].join("\n") + "\n" + &String::from_iter(lines[from..].iter().map(row))
    };
    for from in [35_000, 49_999] {
        let error = assert_same_as_in_memory(&with_one_receiver(from), &[1 << 26; 2]).unwrap();
        assert!(error.starts_with(&format!("line {}: expected everyone to receive", from + 2)));
    }
    // Long names at the end leave no room for that index, and then none for the rows.
    let long = |person| format!("{}{person}", "n".repeat(100_000));
    let rows = (0..40).map(|at| format!("{} passes the ball to {}\n", long(at), long(at ^ 1)));
    let input = input.replacen("50000", "50040", 1) + &String::from_iter(rows);
    assert_eq!(assert_same_as_in_memory(&input, &[9 << 20; 2]), None);
}

#[test]
fn two_threads_join_groups_as_one_does() {
    let input = workload(Ball, "long", 60_000);
    assert_eq!(assert_same_as_in_memory(&input, &[1 << 25; 2]), None);
    let lines = Vec::from_iter(input.lines());
    let strangers = [59_000, 30_000, 20_000, 40_000].map(|at| lines[at]);
    let broken = strangers
        .iter()
        .fold(input.clone(), |text, line| text.replacen(line, &format!("{line} Jr"), 1));
    assert!(assert_same_as_in_memory(&broken, &[1 << 25; 2]).unwrap().starts_with("line 20001:"));
}

#[test]
fn names_longer_than_a_block_survive() {
    let name = |person: usize| format!("{}{}", "n".repeat(200_000), person % 5);
    let rows =
        (0..5).map(|person| format!("{} passes the ball to {}\n", name(person), name(person + 2)));
    assert_eq!(
        assert_same_as_in_memory(&format!("5\n{}", String::from_iter(rows)), &BUDGETS),
        None
    );
}

#[test]
fn lengths_and_gaps_that_need_one_more_byte_survive() {
    for (length, gap) in (126..130).chain(254..258).chain(16_382..16_386).map(|both| (both, both)) {
        let (name, gap) = ("n".repeat(length), "\n".repeat(gap - 2));
        let rows = format!("{gap}A passes the ball to {name}\n{name} passes the ball to A\n");
        assert_eq!(assert_same_as_in_memory(&format!("2\n{rows}"), &[0]), None);
        assert!(assert_same_as_in_memory(&format!("4\n{rows}{rows}"), &[0]).is_some());
    }
}

#[test]
fn spilling_gives_the_errors_of_memory() {
    let mut random = Random::new(3);
    for _ in 0..40 {
        let mut rows = permutation(&mut random, 600);
        for _ in 0..=random.below(3) {
            let (at, other) = (random.index(rows.len()), random.pick(&rows));
            let (passer, receiver) =
                other.split_once(" passes the ball to ").unwrap_or(("X", "Y\n"));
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
