//! Whole processes timed in turn on one input, once their answers are verified.

pub(crate) mod baseline;
pub(crate) mod error;
pub(crate) mod instructions;
pub(crate) mod record;
pub(crate) mod statistics;

use self::record::{Measured, Outcome, Plumbing, Role, Unit, Workload};
use self::statistics::{spread, Estimate, LEAST_SAMPLES};
use super::process::{self, Limits, Program, Stdin, Stdout};
use super::verdict::{Judgement, Verdict};
use super::workspace::Workspace;
use crate::harness::bench::error::Result;
use crate::workload::{Shape, DEFAULT_SEED};
use crate::{reference, Rules};
use sha2::{Digest, Sha256};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const LEAST_ROUNDS: usize = LEAST_SAMPLES + 1;
const MOST_ROUNDS: usize = 201;
/// Counts vary only with the hash seeds.
const COUNTED_ROUNDS: usize = 3;
const USUAL_TIME: Duration = Duration::from_secs(2);
/// Rounds go on for this long while a gate could still fall either way.
const UNDECIDED_TIME: Duration = Duration::from_secs(40);

pub(crate) struct Settings {
    pub unit: Unit,
    pub io: Plumbing,
    pub time_limit: Duration,
    /// The ratio beyond which foxen has regressed.
    pub threshold: Option<f64>,
}

pub(crate) struct Contender {
    pub label: String,
    pub role: Role,
    pub program: Program,
}

/// A workload on disk, ready for its contenders.
pub(crate) struct Bench<'a> {
    settings: &'a Settings,
    workspace: Workspace,
    input: PathBuf,
    expected: String,
    pub workload: Workload,
}

impl<'a> Bench<'a> {
    pub(crate) fn prepare(settings: &'a Settings, shape: Shape, lines: u64) -> Result<Self> {
        let workspace = Workspace::new()?;
        let text =
            String::from_utf8(shape.generate(lines, DEFAULT_SEED)).expect("workloads are ASCII");
        let input = workspace.save_input(text.as_bytes())?;
        // So that the system does not write the input out in the middle of the timings.
        let _ = std::fs::File::open(&input).and_then(|file| file.sync_all());
        let expected = reference::solve_large(shape.puzzle(), &text, Rules::default())
            .expect("workloads are valid");
        let workload = Workload {
            puzzle: shape.puzzle(),
            shape: shape.name.into(),
            lines,
            seed: DEFAULT_SEED,
            io: settings.io,
            input_bytes: text.len() as u64,
            input_sha256: Sha256::digest(&text).iter().map(|byte| format!("{byte:02x}")).collect(),
            commands: Vec::new(),
        };
        Ok(Self { settings, workspace, input, expected, workload })
    }

    /// Measures `contenders`, of which foxen is the first, and compares foxen with the others.
    pub(crate) fn measure(
        mut self,
        contenders: &[Contender],
        baseline: Option<Measured>,
    ) -> Result<Workload> {
        let mut results = contenders
            .iter()
            .map(|contender| self.verify(contender))
            .collect::<Result<Vec<_>>>()?;
        results.extend(baseline);
        let start = Instant::now();
        for round in 0.. {
            if self.has_enough(round, start.elapsed(), &results) {
                break;
            }
            // Each goes first in its turn, since a run inherits the caches of the one before it.
            for at in (0..contenders.len()).map(|at| (at + round) % contenders.len()) {
                if results[at].outcome == Outcome::Ok {
                    self.sample(&contenders[at].program, &mut results[at])?;
                }
            }
            self.summarise(&mut results);
        }
        self.workload.commands = results;
        Ok(self.workload)
    }

    fn run(&self, program: &Program, stdout: Stdout) -> Result<process::Run> {
        let stdin = if self.settings.io == Plumbing::Pipe {
            Stdin::PipeFrom(&self.input)
        } else {
            Stdin::File(&self.input)
        };
        Ok(process::run(
            program,
            stdin,
            stdout,
            Limits { time: self.settings.time_limit, memory: None },
        )?)
    }

    /// The first run, which is not timed, also warms the caches.
    fn verify(&self, contender: &Contender) -> Result<Measured> {
        let expected = (contender.role != Role::Yardstick).then_some(self.expected.as_bytes());
        let capture = |answer: &[u8]| Stdout::Capture { expected: answer.len() };
        let run = self.run(&contender.program, expected.map_or(Stdout::Discard, capture))?;
        let mut result = Measured {
            command: contender.label.clone(),
            role: contender.role,
            outcome: Outcome::Ok,
            details: Vec::new(),
            samples: Vec::new(),
            median: None,
            spread: None,
            mb_per_second: None,
            peak_bytes: Some(run.usage.peak_bytes),
            ratio: None,
            regression: false,
        };
        result.note(&Judgement::of(&run, expected));
        Ok(result)
    }

    fn sample(&self, program: &Program, result: &mut Measured) -> Result<()> {
        let output = self.workspace.path("output");
        let stdout = if self.settings.io == Plumbing::FileToFile {
            Stdout::File(&output)
        } else {
            Stdout::Discard
        };
        let run = match self.settings.unit {
            Unit::Seconds => self.run(program, stdout)?,
            Unit::Instructions => {
                self.run(&instructions::counted(program, &self.workspace), stdout)?
            }
        };
        match self.settings.unit {
            Unit::Seconds => {
                result.samples.push(run.usage.time.as_secs_f64());
                result.peak_bytes = result.peak_bytes.max(Some(run.usage.peak_bytes));
            }
            Unit::Instructions => {
                result.samples.push(instructions::collect(&self.workspace)? as f64)
            }
        }
        result.note(&Judgement::of(&run, None));
        Ok(())
    }

    fn summarise(&self, results: &mut [Measured]) {
        let Settings { unit, time_limit, threshold, .. } = *self.settings;
        let foxen = results[0].clone();
        for result in results {
            result.median = Estimate::of(&result.samples).map(|estimate| estimate.median);
            result.spread = spread(&result.samples);
            let seconds = result.median.filter(|_| unit == Unit::Seconds);
            result.mb_per_second =
                seconds.map(|seconds| self.workload.input_bytes as f64 / 1e6 / seconds);
            result.ratio = match result.role {
                Role::Foxen => None,
                Role::Baseline => Estimate::unpaired_ratio(&foxen.samples, &result.samples),
                Role::Against | Role::Yardstick => {
                    Estimate::paired_ratio(&foxen.samples, &result.samples)
                }
            };
            let least_ratio = match (foxen.outcome, unit) {
                (Outcome::TimedOut, Unit::Seconds) => {
                    seconds.map(|seconds| time_limit.as_secs_f64() / seconds)
                }
                _ => result.ratio.map(|ratio| ratio.low),
            };
            result.regression = result.is_gate()
                && least_ratio.zip(threshold).is_some_and(|(least, most)| least > most);
        }
    }

    fn has_enough(&self, rounds: usize, elapsed: Duration, results: &[Measured]) -> bool {
        if self.settings.unit == Unit::Instructions {
            return rounds >= COUNTED_ROUNDS;
        }
        let straddles = |ratio: Estimate| {
            self.settings.threshold.is_some_and(|most| (ratio.low..ratio.high).contains(&most))
        };
        let is_undecided =
            results.iter().any(|result| result.is_gate() && result.ratio.is_some_and(straddles));
        let time = if is_undecided { UNDECIDED_TIME } else { USUAL_TIME };
        rounds >= MOST_ROUNDS || rounds >= LEAST_ROUNDS && elapsed > time
    }
}

impl Measured {
    pub(crate) fn is_gate(&self) -> bool {
        matches!(self.role, Role::Against | Role::Baseline)
    }

    /// A command that fails once gets no figures at all.
    fn note(&mut self, judgement: &Judgement) {
        self.outcome = match judgement.verdict {
            Verdict::AC => return,
            Verdict::WA | Verdict::OLE => Outcome::WrongAnswer,
            Verdict::TLE => Outcome::TimedOut,
            Verdict::RTE | Verdict::MLE => Outcome::Crashed,
        };
        self.details = judgement.details();
        self.samples.clear();
        self.peak_bytes = None;
    }
}
