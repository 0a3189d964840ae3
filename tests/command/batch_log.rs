//! `.foxen-log` itself: its format, its size, and whatever may be wrong with it.

use crate::support::project_path;
use crate::{Desk, Ran};
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;

const LOG: &str = "o/.foxen-log";
const RESUME: &str = "fox --out-dir o --resume --json in";

fn with_inputs(count: usize) -> Desk {
    let desk = Desk::new();
    for number in 0..count {
        desk.write(&format!("in/{number}.in"), "1\nRock\n");
    }
    desk
}

fn skipped(desk: &Desk) -> usize {
    let ran = desk.run(RESUME);
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.with_outcome("skipped").len()
}

#[test]
fn it_has_the_documented_format() {
    let desk = with_inputs(1);
    desk.run("fox --out-dir o in");
    let stamp = |name| {
        let file = fs::metadata(desk.path(name)).unwrap();
        let modified = file.mtime() * 1_000_000_000 + file.mtime_nsec();
        let changed = file.ctime() * 1_000_000_000 + file.ctime_nsec();
        format!(
            "[{},{},{},{modified},{changed}]",
            file.dev(),
            file.ino(),
            file.len()
        )
    };

    let answer = format!(r#""answer":"0.out","answer_stamp":{}"#, stamp("o/0.out"));
    let input = format!(r#""input":"../in/0.in","input_stamp":{}"#, stamp("in/0.in"));
    let json = format!(r#"{{{answer},{input},"puzzle":"fox","reading":"default","warnings":[]}}"#);
    let checksum = twox_hash::XxHash3_64::oneshot(json.as_bytes());
    assert_eq!(
        desk.read(LOG),
        format!("foxen-log 1\n{checksum:016x} {json}\n")
    );
}

#[test]
fn a_log_of_version_1_opens_whole() {
    let desk = with_inputs(1);
    let saved = fs::read_to_string(project_path("tests/records/foxen-log-1")).unwrap();
    desk.write(LOG, &saved)
        .write("o/a.out", "")
        .write("o/d/\u{e9} \\.out", "");

    let ran = desk.run("fox --out-dir o in");
    ran.assert_fails(0, "o/a.out: its input, moves/a.in, is gone");
    ran.assert_fails(
        0,
        "o/d/\u{e9} \\.out: its input, words/d/\u{e9} \\.in, is gone",
    );
    assert!(desk.read(LOG).starts_with(&saved));
}

#[test]
fn damage_costs_just_the_records_that_it_touches_and_is_repaired() {
    let desk = with_inputs(3);
    desk.run(RESUME);
    type Damage = fn(String) -> String;
    let damages: [(Damage, usize); 8] = [
        (|_| String::new(), 0),
        (|log| log.replace("foxen-log 1", "foxen-log 2"), 0),
        (|log| log.replace('\n', "\r\n"), 0),
        (|log| log[..log.len() - 1].into(), 2),
        (|log| log[..log.len() - 40].into(), 2),
        (|log| log.replacen("[]", "[[1,\"forged\"]]", 1), 2),
        (|log| log + &"\0".repeat(3 << 20), 3),
        (|log| log.replacen('\n', "\nnoise\n\n", 2), 3),
    ];
    for (number, (damage, intact)) in damages.into_iter().enumerate() {
        desk.write(LOG, damage(desk.read(LOG)));
        assert_eq!(skipped(&desk), intact, "damage {number}");
        assert_eq!(desk.read(LOG).lines().count(), 4, "damage {number}");
        assert_eq!(skipped(&desk), 3, "damage {number}");
    }

    fs::remove_file(desk.path(LOG)).unwrap();
    assert_eq!(skipped(&desk), 0);
}

#[test]
fn it_stays_small() {
    let desk = with_inputs(10);
    for run in 0..12 {
        // Each run also solves a file whose answer is then thrown away.
        desk.write(&format!("once-{run}.in"), "0\n");
        assert_eq!(
            desk.run(&format!("fox --out-dir o in once-{run}.in")),
            Ran::success("")
        );
        fs::remove_file(desk.path(&format!("o/once-{run}.out"))).unwrap();
        assert!(desk.read(LOG).lines().count() <= 1 + 11 * 3 / 2);
    }
    assert_eq!(skipped(&desk), 10);
}

#[test]
fn batches_at_once_keep_each_others_records() {
    let desk = Desk::new();
    for number in 0..120 {
        desk.write(&format!("in/{}/{number}.in", number % 4), "1\nRock\n");
    }

    // From the second round on, they rewrite the log as well as add to it.
    for _ in 0..4 {
        let start = |part| desk.spawn(&format!("fox --out-dir o in/{part}"));
        for batch in [0, 1, 2, 3].map(start) {
            assert_eq!(Ran::of(batch), Ran::success(""));
        }
        let resumed = desk.run("fox --out-dir o --resume in/0 in/1 in/2 in/3");
        resumed.assert_fails(0, "120 skipped");
    }
}

#[test]
fn a_lock_that_is_never_given_back_holds_no_batch_up() {
    let desk = with_inputs(1);
    desk.run(RESUME);
    let holder = File::open(desk.path(LOG)).unwrap();
    holder.lock().unwrap();
    assert_eq!(skipped(&desk), 1);
}

#[test]
fn one_that_cannot_be_written_costs_no_answer_and_harms_no_file() {
    for make in ["mkdir", "mkfifo", "ln -s ../precious"] {
        let desk = with_inputs(2);
        desk.write("precious", "mine")
            .shell(&format!("mkdir o && {make} {LOG}"));
        for _ in 0..2 {
            let ran = desk.run(RESUME);
            ran.assert_fails(
                0,
                "warning: o/.foxen-log: cannot write: it is not a regular file",
            );
            assert_eq!(ran.with_outcome("solved").len(), 2);
        }
        assert_eq!(desk.read("o/1.out") + &desk.read("precious"), "Paper\nmine");
    }
}

#[test]
fn one_that_outgrows_the_limit_on_file_size_costs_no_answer() {
    let desk = with_inputs(20);
    let ran = desk.shell("ulimit -f 1; \"$0\" fox --out-dir o in");
    ran.assert_fails(0, "o/.foxen-log: cannot write: File too large");
    ran.assert_fails(0, "20 of 20 solved");

    // The first resumed run solves the unrecorded files again, and records them.
    assert!(skipped(&desk) < 20);
    assert_eq!(skipped(&desk), 20);
}
