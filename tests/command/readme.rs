//! The README's examples print what it says that they print.

use crate::judge_sources::is_installed;
use crate::support::project_path;
use crate::Desk;
use std::fs;

/// The command of the example that contains `words`, with `$0` for foxen, and its output.
fn example(words: &str) -> (String, String) {
    let readme = fs::read_to_string(project_path("README.md")).unwrap();
    let mut blocks = readme.split("```");
    let example = blocks.find_map(|block| {
        let example = block.strip_prefix("console\n$ ")?;
        example.contains(words).then_some(example)
    });

    let (command, output) = example.unwrap().split_once('\n').unwrap();
    (command.replace("foxen ", "\"$0\" "), output.into())
}

#[test]
fn the_small_input_has_that_answer() {
    let (command, output) = example("foxen fox");
    assert_eq!(Desk::new().shell(&command).stdout, output);
}

#[test]
fn hunt_finds_that_mistake() {
    if !is_installed("python3") {
        return;
    }
    let source = "tests/wrong/quest_no_append.py";
    let desk = Desk::new();
    desk.write(source, fs::read(project_path(source)).unwrap());

    let (command, output) = example(source);
    let ran = desk.shell(&command);

    // The first line has Python's version.
    assert!(
        ran.stdout.lines().skip(1).eq(output.lines().skip(1)),
        "{ran:?}"
    );
    assert_eq!(ran.code, 1);
}
