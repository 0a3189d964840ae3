//! `Solver`, as a program that uses the library sees it.

use crate::reading::Untouchable;
use crate::support::forms::{gzip, zstd, zstd_with_window};
use crate::support::properties::{solved, Cut};
use crate::support::{assert_contains, project_path, workload};
use foxen::Puzzle::{self, Ball, Fox, Quest};
use foxen::{Error, Rules, Solver};
use std::io::{self, ErrorKind, Read};

const MIB: usize = 1 << 20;

#[test]
fn a_reader_a_zstd_stream_and_a_file_give_one_answer_and_leave_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    for (puzzle, shape, lines) in [
        (Fox, "untidy", 500_000),
        (Ball, "long", 20_000),
        (Quest, "urls", 100_000),
    ] {
        let text = workload(puzzle, shape, lines);
        std::fs::write(&path, &text).unwrap();
        let solver = Solver::new(puzzle)
            .threads(3)
            .memory(20 * MIB)
            .temporary_folder(folder.path());

        let mut answers = [vec![], vec![], vec![]];
        let warnings = [
            solver.solve(text.as_bytes(), &mut answers[0]),
            solver.solve(&zstd(text.as_bytes())[..], &mut answers[1]),
            solver.solve_file(&path, &mut answers[2]),
        ];

        let (expected, _) = solved(puzzle, text.as_bytes(), Rules::default());
        assert!(answers.iter().all(|answer| *answer == expected));
        assert!(warnings.into_iter().all(|found| found.unwrap().is_empty()));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn it_never_waits_for_what_it_does_not_need() {
    let moves = workload(Fox, "random", 600_000);
    let rows = workload(Ball, "random", 80_000);
    for (puzzle, text, is_valid) in [
        (Fox, moves.replacen("600000", "999999", 1) + "Foxen\n", true),
        (Fox, moves, true),
        (
            Ball,
            rows.replacen("80000", "99999", 1) + "nonsense\n",
            false,
        ),
        (Ball, rows, true),
        (Quest, workload(Quest, "mixed", 80_000), true),
    ] {
        for cuts in [[usize::MAX], [70]] {
            let input = Cut::new(text.as_bytes(), &cuts).chain(Untouchable);
            let outcome = Solver::new(puzzle).threads(4).solve(input, io::sink());
            assert_eq!(outcome.is_ok(), is_valid, "{puzzle}");
        }
    }
}

fn error_of(solver: Solver, input: impl AsRef<[u8]>) -> Error {
    solver.solve(input.as_ref(), io::sink()).unwrap_err()
}

#[test]
fn each_kind_of_failure_has_its_own_error() {
    let fox = || Solver::new(Fox);
    assert!(matches!(
        error_of(fox(), "1\nRok\n"),
        Error::Invalid { line: 2, .. }
    ));
    assert!(matches!(
        error_of(fox(), &gzip(b"1\nRock\n")[..20]),
        Error::Decompression { .. }
    ));
    assert!(matches!(
        error_of(fox().memory(MIB), "0\n"),
        Error::MemoryLimit { .. }
    ));

    let blank = ["0", &"\n".repeat(4 * MIB)].concat();
    let window = zstd_with_window(blank.as_bytes(), 23);
    assert!(matches!(
        error_of(fox().memory(16 * MIB), window),
        Error::MemoryLimit { .. }
    ));

    let of_file = |name| {
        fox()
            .solve_file(project_path(name), io::sink())
            .unwrap_err()
    };
    assert!(matches!(
        of_file("tests/files/archive.zip"),
        Error::NotText { .. }
    ));
    assert!(matches!(of_file("none"), Error::Read(cause) if cause.kind() == ErrorKind::NotFound));
}

#[test]
fn a_missing_temporary_folder_is_an_error_within_a_limit_and_else_a_warning() {
    let solver = Solver::new(Ball).temporary_folder("no such folder");
    let input = workload(Ball, "long", 70_000);

    let Error::Temporary(cause) = error_of(solver.clone().memory(16 * MIB), &input) else {
        panic!("expected the error of a temporary file");
    };
    assert_eq!(cause.kind(), ErrorKind::NotFound);
    assert_contains(&cause.to_string(), "no such folder");

    let warnings = solver.solve(input.as_bytes(), io::sink()).unwrap();
    assert_eq!(warnings.len(), 1);
    assert_contains(&warnings[0].message, "no such folder");
}

#[test]
fn one_solver_serves_several_threads_at_once() {
    let solvers = Puzzle::ALL.map(Solver::new);
    std::thread::scope(|scope| {
        for (solver, puzzle) in solvers.iter().zip(Puzzle::ALL).cycle().take(6) {
            scope.spawn(move || {
                for (input, expected) in crate::support::samples(puzzle) {
                    let mut answer = Vec::new();
                    solver.solve(input.as_bytes(), &mut answer).unwrap();
                    assert_eq!(answer, expected.as_bytes());
                }
            });
        }
    });
}
