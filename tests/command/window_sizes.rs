//! zstd and xz windows against `--memory`: only the part that is filled counts.

use crate::support::forms::{xz, xz_with_window, zstd, zstd_with_window};
use crate::{Desk, Ran};

/// A quest of one word, and `mib` of text after it that is decoded only for its checksum.
fn quest_of(mib: usize) -> Vec<u8> {
    [&b"a\nStop\n"[..], &b"\n".repeat(mib << 20)].concat()
}

#[test]
fn a_given_memory_refuses_a_window_that_fills_past_it_and_names_one_that_does() {
    let desk = Desk::new();
    let little = quest_of(1);
    let much = quest_of(9);
    for (fits, overflows) in [
        (
            zstd_with_window(&little, 23).repeat(5),
            [zstd(&little), zstd_with_window(&much, 23)],
        ),
        (
            xz_with_window(&little, 8 << 20),
            [xz(&little), xz_with_window(&much, 8 << 20)],
        ),
    ] {
        desk.write("fits", fits)
            .write("overflows", overflows.concat());
        assert_eq!(desk.run("quest --memory 16M fits"), Ran::success("a\n"));
        let refusal = "window of 8 MiB is too large for the memory limit; give --memory 22M";
        desk.run("quest --memory 21M overflows")
            .assert_fails(4, refusal);
        assert_eq!(
            desk.run("quest --memory 22M overflows"),
            Ran::success("a\n")
        );
    }
}

#[test]
fn by_default_a_window_fills_up_to_128_mib_with_a_warning_past_64m() {
    let desk = Desk::new();
    let run = |mib, log| desk.pipe("quest", zstd_with_window(&quest_of(mib), log));
    assert_eq!(run(40, 27), Ran::success("a\n"));
    let warned = run(130, 27);
    warned.assert_fails(
        0,
        "warning: the compression window may make foxen use more than 64M",
    );
    assert_eq!(warned.stdout, "a\n");
    run(130, 28).assert_fails(4, "give --memory 270M");
}
