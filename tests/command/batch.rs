use crate::support::forms::{gzip, zstd};
use crate::support::{assert_contains, workload};
use crate::{eventually, signal, Desk, Ran, FOXEN};
use foxen::internal::Puzzle::Ball;
use rustix::process::Signal;
use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{symlink, FileTypeExt, PermissionsExt};
use std::process::{Command, Stdio};

const GOOD: &str = "1\nRock\n";

#[test]
fn one_bad_file_fails_alone() {
    for jobs in [1, 3] {
        let desk = Desk::new();
        desk.write("a.in", GOOD)
            .write("b.x.in.gz", gzip(b"1\nFox\nFox\n"))
            .write("c.zst", zstd(GOOD.as_bytes()));
        desk.write("bad.in", "2\nRock\nRok\n").write("out/new/bad.out", "old");
        let ran = desk
            .run(&format!("fox --out-dir out/new -j {jobs} a.in bad.in b.x.in.gz missing c.zst"));
        assert_eq!((ran.code, ran.stdout.as_str()), (4, ""));
        let starts = [
            "bad.in:3: expected",
            "b.x.in.gz:3: warning",
            "missing: cannot open",
            "3 of 5 solved, 2 failed, 1 with warnings",
        ];
        assert_eq!(ran.stderr.lines().count(), starts.len());
        ran.stderr.lines().zip(starts).for_each(|(line, start)| assert_contains(line, start));
        assert_eq!(desk.list("out/new"), ["a.out", "b.x.out", "bad.out", "c.out"]);
        let outputs =
            ["a", "b.x", "bad", "c"].map(|name| desk.read(&format!("out/new/{name}.out")));
        assert_eq!(outputs, ["Paper\n", "Foxen\n", "old", "Paper\n"]);
        assert_eq!(desk.run("fox --out-dir made/here a.in"), Ran::success(""));
    }
}

#[test]
fn clashing_names_are_refused_before_any_work() {
    let desk = Desk::new();
    desk.write("a.in", GOOD).write("x/a.in.gz", GOOD).write("b.out", GOOD);
    symlink("a.in", desk.path("link")).unwrap();
    fs::hard_link(desk.path("a.in"), desk.path("twin")).unwrap();
    desk.run("fox --out-dir out a.in x/a.in.gz")
        .assert_fails(2, "a.in and x/a.in.gz would both be written to out/a.out");
    desk.run("fox --out-dir out a.in -").assert_fails(2, "standard input");
    for arguments in [
        "--out-dir . a.in b.out",
        "--out-dir new/.. a.in b.out",
        "a.in -o ./a.in",
        "a.in -o link",
        "a.in -o twin",
    ] {
        desk.run(&format!("fox {arguments}")).assert_fails(2, "is also an input");
    }
    let from_file =
        desk.command("fox -o a.in").stdin(File::open(desk.path("a.in")).unwrap()).spawn();
    Ran::of(from_file.unwrap()).assert_fails(2, "is also an input");
    assert_eq!(desk.list(""), ["a.in", "b.out", "link", "twin", "x"]);
    assert_eq!(desk.read("b.out"), GOOD);
}

#[test]
fn an_output_is_replaced_only_on_success_and_keeps_its_permissions() {
    let desk = Desk::new();
    desk.write("out", "old").write("a.in", GOOD);
    fs::set_permissions(desk.path("out"), Permissions::from_mode(0o640)).unwrap();
    desk.pipe("fox -o out a.in -", "2\nRock\n").assert_fails(1, "expected 2 rows");
    assert_eq!(
        (desk.read("out"), desk.list("")),
        ("old".into(), vec!["a.in".into(), "out".into()])
    );
    assert_eq!(desk.run("fox -o out a.in a.in"), Ran::success(""));
    assert_eq!(desk.read("out"), "Paper\nPaper\n");
    assert_eq!(fs::metadata(desk.path("out")).unwrap().permissions().mode() & 0o777, 0o640);
    desk.run("fox -o nowhere/out a.in").assert_fails(4, "nowhere/out: cannot write");
    desk.run("fox --out-dir out a.in").assert_fails(4, "out: cannot create the folder");
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("out", "old").write("a.in", workload(Ball, "random", 9000));
    let mut limited = Command::new("sh");
    limited
        .args(["-c", "ulimit -f 8; exec \"$0\" ball a.in -o out", crate::FOXEN])
        .current_dir(desk.path(""));
    assert_eq!(limited.output().unwrap().status.code(), Some(4));
    assert_eq!((desk.read("out"), desk.list("").len()), ("old".into(), 2));
}

#[test]
fn links_are_followed_and_streams_are_written_to() {
    let desk = Desk::new();
    desk.write("a.in", GOOD).write("deep/other", "");
    symlink("target", desk.path("deep/link")).unwrap();
    for _ in ["dangling", "existing"] {
        assert_eq!(desk.run("fox a.in -o deep/link"), Ran::success(""));
        assert!(desk.path("deep/link").is_symlink() && desk.read("deep/target") == "Paper\n");
    }
    assert!(Command::new("mkfifo").arg(desk.path("fifo")).status().unwrap().success());
    let child = desk.command("fox a.in -o fifo").spawn().unwrap();
    assert_eq!((desk.read("fifo"), Ran::of(child).code), ("Paper\n".into(), 0));
    assert!(fs::metadata(desk.path("fifo")).unwrap().file_type().is_fifo());

    let log = File::options().append(true).open(desk.path("deep/target")).unwrap();
    assert_eq!(
        Ran::of(desk.command("fox a.in -o /dev/stdout").stdout(log).spawn().unwrap()).code,
        0
    );
    assert_eq!(desk.read("deep/target"), "Paper\nPaper\n");
}

#[test]
fn a_signal_leaves_the_old_file_whole() {
    for ending in [Signal::TERM, Signal::INT, Signal::KILL] {
        let desk = Desk::new();
        desk.write("out", "old");
        let mut child = desk.command("fox -o out").spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(b"5\nRock\n").unwrap();
        eventually(|| desk.list("").len() == 2 && desk.read(&desk.list("")[0]) == "Paper\n");
        signal(&child, ending);
        // A background job inherits Ctrl-C as ignored, so the input ends too.
        if ending == Signal::INT {
            std::thread::sleep(std::time::Duration::from_millis(200));
            drop(stdin);
        }
        assert!(!child.wait().unwrap().success());
        assert_eq!(desk.read("out"), "old");
        assert!(ending == Signal::KILL || desk.list("") == ["out"]);
    }
}

#[test]
fn spilling_honours_tmpdir_and_leaves_no_file_even_on_a_kill() {
    let desk = Desk::new();
    let input = workload(Ball, "long", 30_000);
    let in_memory = desk.pipe("ball", &input);
    assert!(in_memory.code == 0 && desk.pipe("ball --memory 16M", &input) == in_memory);

    let ran =
        crate::feed(desk.command("ball --memory 16M").env("TMPDIR", "missing"), input.as_bytes());
    ran.assert_fails(4, "stdin: cannot use a temporary file in missing");
    assert_eq!(ran.stdout, "");

    // The files open, and a later write to them fails, as on a full disk.
    let limited = r#"trap "" XFSZ; ulimit -f 2000; exec "$0" ball --memory 16M"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", limited, FOXEN]).env("TMPDIR", desk.0.path());
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let ran = crate::feed(&mut shell, input.as_bytes());
    ran.assert_fails(4, "stdin: cannot use a temporary file in");
    assert_eq!(ran.stdout, "");

    let mut child = desk.command("ball --memory 16M").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&input.as_bytes()[..input.len() - 9]).unwrap();
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && desk.list("").is_empty());
}
