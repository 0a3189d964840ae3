//! Each of quest's commands and rules at its edges, and its errors.

use crate::support::assert_contains;
use crate::support::properties::solved;
use crate::{answer, error, warnings};
use foxen::internal::reference;
use foxen::Puzzle::Quest;
use foxen::Rules;

/// `; ` stands for a line end.
#[track_caller]
fn assert_plays(rule: &str, lines: &str, words: &str) {
    let input = lines.replace("; ", "\n") + "\nStop\n";
    let rules = rule.parse().unwrap();
    assert_eq!(
        solved(Quest, input.as_bytes(), rules),
        (format!("{words}\n").into_bytes(), None),
        "{lines}"
    );
}

#[test]
fn the_default_reading_at_its_edges() {
    for (lines, words) in [
        ("a b c; Delete -1", "b c"),
        ("a b c; Delete 1", "a b"),
        ("a b c; Delete 2; Delete -2", "a b c"),
        ("a b c; Delete +0; Delete -0", "a"),
        ("a; Delete -1", ""),
        ("a; Delete -1; Delete -1; Sort; Swap a a; Replace b a; Put c 0; Put d 1", "d"),
        ("a b c; Put x 1; Put y 5", "x a b c y"),
        ("a b c; Put x 3", "a b x c"),
        ("a b c; Put x 0; Put x 5; Put x -1", "a b c"),
        ("a b a b; Swap b a", "b a a b"),
        ("a b; Swap a x; Swap x b; Swap a a", "a b"),
        ("a b b; Replace x b; Replace y z; Replace b b", "a x b"),
        ("b B a é A ab; Sort", "é b ab a B A"),
        ("Stop Sort; Put Stop 1; Replace Put Sort", "Stop Stop Put"),
        ("a b; Delete 000000000000000000000000000000", "a"),
        ("a b; Delete 18446744073709551616; Put x 4294967297; Put y -99999999999999999999999999999999999999999", "a b"),
    ] {
        assert_plays("default", lines, words);
    }
}

#[test]
fn each_rule_changes_what_it_says() {
    assert_plays(
        "append-at-length",
        "a b c; Put x 3; Put y 5; Put z 4",
        "a b c z x y",
    );
    assert_plays("append-at-length", "a; Delete -1; Put x 0", "x");
    assert_plays("no-negative-delete", "a b c; Delete -1; Delete 0", "a c");
    assert_plays(
        "skip-unknown",
        "a b; Shuffle; Delete x; Put c; Stop it; Swap a b",
        "b a",
    );
    assert_plays(
        "dictionary-sort",
        "b B a é A ab Ab aB 1 _ \x01; Sort",
        "é \x01 B b Ab aB ab A a 1 _",
    );
    assert_plays(
        "dictionary-sort",
        "\x02 é z ü \x01 \x7F; Sort",
        "ü é \x7F \x02 \x01 z",
    );
}

#[test]
fn dictionary_order_is_that_of_javascript() {
    // From Node 20: the printable characters sorted by `localeCompare(…, "en")`.
    let rising = r#"_-,;:!?.'"()[]{}@*/\&#%`^+<=>|~$0123456789aAbBcCdDeEfFgGhHiIjJkKlLmMnNoOpPqQrRsStTuUvVwWxXyYzZ"#;
    let spaced = |characters: &mut dyn Iterator<Item = char>| {
        Vec::from_iter(characters.map(String::from)).join(" ")
    };
    let input = spaced(&mut ('!'..='~')) + "\nSort\nStop\n";
    let expected = spaced(&mut rising.chars().rev()) + "\n";
    let rules = "dictionary-sort".parse().unwrap();
    assert_eq!(
        solved(Quest, input.as_bytes(), rules).0,
        expected.as_bytes()
    );
    assert_eq!(reference::solve(Quest, &input, rules).unwrap(), expected);
}

#[test]
fn a_line_that_is_no_command_is_an_error() {
    for line in [
        "Shuffle",
        "Delete",
        "Delete x",
        "Delete -",
        "Delete 1.0",
        "Put a",
        "Put a 1 2",
        "Swap a",
        "Sort a",
        "Remove 1",
        "Add a 1",
        "Exchang a b",
        "Swop a b",
        "Sorb",
    ] {
        let wanted =
            "Delete INDEX, Put WORD INDEX, Swap WORD WORD, Replace WORD WORD, Sort or Stop";
        assert_eq!(
            error(Quest, format!("a b\n\n{line}\nStop\n")),
            format!("line 3: expected {wanted}, found \"{line}\"")
        );
    }
    assert_contains(&error(Quest, "a b\nSort Stop\n"), "line breaks lost");
    assert_contains(&error(Quest, "a b Swap a b Stop"), "line breaks lost");
    assert_eq!(
        error(Quest, "a b\nSort\n"),
        "line 3: expected Stop, found the end of the input"
    );
    assert_eq!(answer(Quest, "a\nStop\nnonsense"), "a\n");
}

#[test]
fn only_an_exact_command_below_blank_lines_means_an_empty_list() {
    assert_eq!(answer(Quest, "Put a 1\nStop\n"), "Put a 1\n");
    assert_eq!(answer(Quest, "\n \nput a 1\nStop\n"), "put a 1\n");
    assert_eq!(answer(Quest, "\nPut a b\nStop\n"), "Put a b\n");
    assert_eq!(answer(Quest, "\n Put a 1\nStop\n"), "a\n");
    assert_eq!(answer(Quest, "\nStop"), "\n");
    assert_eq!(
        warnings(Quest, "\nStop\n"),
        ["line 2: there are no words above this command, so the list starts empty"]
    );
    assert!(warnings(Quest, "\na\nStop\n").is_empty());
}

#[test]
fn bytes_that_are_not_text_pass_through() {
    let input = b"\xFF\xFEa a\0 a \x0C\nSort\nStop\n";
    assert_eq!(
        solved(Quest, &input[..], Rules::default()),
        (b"\xFF\xFEa a\0 a \x0C\n".to_vec(), None)
    );
}
