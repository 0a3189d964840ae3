//! The limits that `ulimit` sets: foxen works within them, or says which one it met.

use crate::support::workload;
use crate::{Desk, Ran};
use foxen::Puzzle::{Ball, Fox};

#[test]
fn a_write_beyond_the_limit_on_file_size_says_what_failed() {
    let desk = Desk::new();
    desk.write("fox.in", workload(Fox, "random", 9000));
    desk.write("ball.in", workload(Ball, "long", 30_000));
    for (arguments, message) in [
        (
            "fox fox.in >out",
            "standard output: cannot write: File too large",
        ),
        (
            "gen ball >out",
            "standard output: cannot write: File too large",
        ),
        (
            "bundle fox >out",
            "standard output: cannot write: File too large",
        ),
        (
            "fox fox.in --out-dir o",
            "o/fox.out: cannot write: File too large",
        ),
        (
            "ball --memory 16M ball.in",
            "raise the limit on file size (ulimit -f)",
        ),
    ] {
        let ran = desk.shell(&format!("ulimit -f 8; \"$0\" {arguments}"));
        ran.assert_fails(4, message);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn a_judged_program_still_dies_of_the_signal_for_file_size() {
    let desk = Desk::new();
    desk.write("cases/a.in", "0\n");
    let ran = desk.run("judge fox --cases cases --time 100 --json -- sh -c 'kill -s XFSZ $$'");
    assert_eq!(ran.json()["cases"][0]["verdict"], "RTE");
}

#[test]
fn too_few_open_files_are_not_blamed_on_the_temporary_folder() {
    let desk = Desk::new();
    desk.write("a.in", workload(Ball, "long", 30_000));
    // Below some limit foxen cannot even start, and above another it has enough.
    let runs = (4..=12).map(|max| format!("ulimit -n {max}; \"$0\" ball --memory 16M a.in -o out"));
    let said = String::from_iter(runs.map(|line| desk.shell(&line).stderr));
    assert!(
        said.contains("(ulimit -n)") && !said.contains("TMPDIR"),
        "{said}"
    );
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "needs a ulimit -v that is enforced"
)]
fn more_address_space_never_fails_where_less_works() {
    let desk = Desk::new();
    let input = workload(Ball, "random", 400_000);
    desk.write("a.in", &input).write("b.in", &input);
    // Left alone, mimalloc reserves 128 MiB or 1 GiB if it can, and little remains just above those.
    for mib in [100, 140, 150, 160, 170, 1040, 1050, 1060] {
        for arguments in ["a.in -o out", "a.in b.in --out-dir o -j 2"] {
            let ran = desk.shell(&format!("ulimit -v {}; \"$0\" ball {arguments}", mib << 10));
            assert_eq!(ran, Ran::success(""), "{arguments} in {mib} MiB");
        }
    }
    desk.write("words", workload(foxen::Puzzle::Quest, "mixed", 300_000));
    assert_eq!(
        desk.shell("ulimit -v 90000; \"$0\" quest --threads 64 words -o out"),
        Ran::success("")
    );
}
