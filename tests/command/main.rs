//! The real binary, run as its users run it.
#![cfg(unix)]

mod batch;
mod batch_log;
mod bench;
mod bundle;
mod changing_inputs;
mod folders;
mod hunt;
mod hunt_mistakes;
mod hunt_rules;
mod judge;
mod judge_javascript;
mod judge_sites;
mod judge_sources;
mod judge_tools;
mod late_errors;
mod memory_rule;
mod named_drafts;
mod outputs;
mod peak_memory;
mod readme;
mod resuming;
mod signals;
mod solving;
#[path = "../support/mod.rs"]
mod support;
mod temporary_folder;
mod threads;
mod ulimits;
mod window_sizes;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const FOXEN: &str = env!("CARGO_BIN_EXE_foxen");

/// The solutions in `tests/solutions/plain.rs`.
static PLAIN: LazyLock<String> = LazyLock::new(|| {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("plain");
    let draft = binary.with_file_name(format!("plain-{}", std::process::id()));
    compile(&support::project_path("tests/solutions/plain.rs"), &draft);
    fs::rename(draft, &binary).unwrap();
    binary.to_str().unwrap().into()
});

/// Builds one file as a judge does, and allows no warning.
fn compile(source: &Path, binary: &Path) {
    let built = Command::new("rustc")
        .args(["--edition", "2021", "-O", "-o"])
        .args([binary, source])
        .output()
        .unwrap();
    assert!(
        built.status.success() && built.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&built.stderr)
    );
}

/// How a process ended, and what it printed.
#[derive(Debug, PartialEq)]
struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Runs `command` with the standard streams that it has been given.
    fn of_command(command: &mut Command) -> Self {
        Self::of(command.spawn().unwrap())
    }

    fn success(stdout: &str) -> Self {
        Self {
            code: 0,
            stdout: stdout.into(),
            stderr: String::new(),
        }
    }

    #[track_caller]
    fn assert_fails(&self, code: i32, message: &str) {
        assert!(
            self.code == code && self.stderr.contains(message),
            "{self:?}"
        );
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// The lines of a batch's `--json`.
    fn entries(&self) -> Vec<serde_json::Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The inputs that a batch's `--json` gives this outcome.
    fn with_outcome(&self, outcome: &str) -> Vec<String> {
        let chosen = self
            .entries()
            .into_iter()
            .filter(|entry| entry["outcome"] == outcome);
        chosen
            .map(|entry| entry["input"].as_str().unwrap().into())
            .collect()
    }
}

/// A folder to work in, which is also the temporary folder of what runs there.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// foxen with `arguments`, which are split as a shell would.
    fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(FOXEN);
        command.args(shlex::split(arguments).unwrap());
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    /// A command that runs in this folder, with pipes for its standard streams.
    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command
            .current_dir(self.0.path())
            .env("TMPDIR", self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments).spawn().unwrap()
    }

    fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    /// Runs a line of shell, in which `$0` is foxen.
    fn shell(&self, line: &str) -> Ran {
        let mut shell = self.program("sh");
        shell.args(["-c", line, FOXEN]);
        feed(&mut shell, b"")
    }

    fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        feed(&mut self.command(arguments), input.as_ref())
    }
}

/// Runs `command` with `input` on its standard input.
fn feed(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        Ran::of(child)
    })
}

/// Waits for something that another process is doing. The limit only keeps a failure from hanging.
#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

/// Whether drafts in the desk's folder have no name, and so vanish even on `kill -9`.
fn has_unnamed_drafts(desk: &Desk) -> bool {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{open, Mode, OFlags};
        open(desk.0.path(), OFlags::TMPFILE | OFlags::WRONLY, Mode::RUSR).is_ok()
    }
    #[cfg(not(target_os = "linux"))]
    {
        let _ = desk;
        false
    }
}
