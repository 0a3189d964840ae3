//! Throughput of the library on every shape, in memory, beside the plain solvers.

#[path = "baselines/plain.rs"]
mod plain;

use criterion::measurement::WallTime;
use criterion::{
    criterion_group, criterion_main, BenchmarkGroup, BenchmarkId, Criterion, SamplingMode,
    Throughput,
};
use foxen::internal::reference;
use foxen::internal::{Shape, DEFAULT_LINES, DEFAULT_SEED, SHAPES};
use foxen::{Puzzle, Rules};
use std::cell::LazyCell;
use std::time::Duration;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A plain quest takes quadratic time, so the two solvers are compared on a list this short.
const PLAIN_QUEST_LINES: u64 = 10_000;
/// With names of 300 bytes, this many rows are 62 MB.
const LONG_NAME_LINES: u64 = 100_000;

#[derive(Clone, Copy)]
enum Solver {
    Foxen,
    Plain,
}

impl Solver {
    fn name(self) -> &'static str {
        match self {
            Self::Foxen => "foxen",
            Self::Plain => "plain",
        }
    }

    fn solve(self, puzzle: Puzzle, input: &[u8], answer: &mut Vec<u8>) {
        answer.clear();
        match self {
            Self::Foxen => {
                let solved = match puzzle {
                    Puzzle::Fox => foxen::fox(input, answer),
                    Puzzle::Ball => foxen::ball(input, answer),
                    Puzzle::Quest => foxen::quest(input, answer, Rules::default()),
                };
                solved.unwrap();
            }
            Self::Plain => plain::solve(puzzle.name(), input, answer).unwrap(),
        }
    }
}

fn compare(group: &mut BenchmarkGroup<WallTime>, shape: Shape, lines: u64, solvers: &[Solver]) {
    let puzzle = shape.puzzle();
    let input = String::from_utf8(shape.generate(lines, DEFAULT_SEED)).unwrap();
    // It is lazy, so that a filtered run does not wait for the answers to the other shapes.
    let expected = LazyCell::new(|| reference::solve_large(puzzle, &input, Rules::default()));

    // A game of fox ends at the move Foxen, and what follows is never read.
    let bytes_read = input.find("\nFoxen\n").unwrap_or(input.len());
    group.throughput(Throughput::Bytes(bytes_read as u64));

    for solver in solvers {
        let verified_answer = LazyCell::new(|| {
            let mut answer = Vec::new();
            solver.solve(puzzle, input.as_bytes(), &mut answer);
            let expected = expected.as_ref().expect("the reference solves every shape");
            assert!(expected.as_bytes() == answer, "a wrong answer to {shape}");
            answer
        });
        group.bench_function(BenchmarkId::new(solver.name(), lines), |bencher| {
            let mut answer = verified_answer.clone();
            bencher.iter(|| solver.solve(puzzle, input.as_bytes(), &mut answer));
        });
    }
}

fn shapes(criterion: &mut Criterion) {
    // mimalloc's `no_thp` has turned huge pages off, and the solvers' large arrays need them.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(false);

    let both = [Solver::Foxen, Solver::Plain];
    for shape in SHAPES {
        let mut group = criterion.benchmark_group(format!("{}/{}", shape.puzzle(), shape.name()));
        group.sampling_mode(SamplingMode::Flat);
        match (shape.puzzle(), shape.name()) {
            (Puzzle::Quest, _) => {
                compare(&mut group, shape, DEFAULT_LINES, &[Solver::Foxen]);
                compare(&mut group, shape, PLAIN_QUEST_LINES, &both);
            }
            // The plain solver reads moves only as the statement spells them.
            (Puzzle::Fox, "untidy") => compare(&mut group, shape, DEFAULT_LINES, &[Solver::Foxen]),
            (_, "long" | "prefix") => compare(&mut group, shape, LONG_NAME_LINES, &both),
            _ => compare(&mut group, shape, DEFAULT_LINES, &both),
        }
        group.finish();
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    targets = shapes
}
criterion_main!(benches);
