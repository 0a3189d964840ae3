//! The known mistakes, put into right solutions as a student would make them.

use crate::judge_sources::{is_installed, solution};
use crate::support::assert_contains;
use crate::Desk;

/// An edit that puts a mistake into a right solution.
struct Edit {
    old: &'static str,
    new: &'static str,
    /// Part of what hunt must then say.
    advice: &'static str,
}

const PYTHON_SWAP: &str = "words[i], words[j] = b, a";
const PYTHON_REPLACE: &str = "words[words.index(old)] = new";

fn hunt(puzzle: &str, name: &str, text: &str) -> String {
    let ran = Desk::new()
        .write(name, text)
        .run(&format!("hunt {puzzle} --duration 0.001 --time 60 {name}"));
    let is_clean = ran.stdout.contains("No failure");
    let expected_code = if is_clean { 0 } else { 1 };
    assert_eq!(ran.code, expected_code, "{ran:?}");
    ran.stdout
}

/// Makes all of `edits` at once. hunt must name each of their mistakes, and nothing else.
#[track_caller]
fn assert_named(name: &str, edits: &[Edit]) {
    let mut text = solution(name);
    for edit in edits {
        assert_contains(&text, edit.old);
        text = text.replace(edit.old, edit.new);
    }

    let report = hunt("quest", name, &text);
    for edit in edits {
        assert_contains(&report, edit.advice);
    }
    assert_eq!(report.matches(" mistake").count(), edits.len(), "{report}");
    assert!(!report.contains("The rule"), "{report}");
}

#[test]
fn a_mistake_in_each_command_in_python() {
    if !is_installed("python3") {
        return;
    }
    let edits = [
        Edit {
            old: "place <= len",
            new: "place < len",
            advice: "It refuses Put at len+1, which",
        },
        Edit {
            old: "words.pop(at)",
            new: "words.remove(words[at])",
            advice: "It deletes by value",
        },
        Edit {
            old: PYTHON_SWAP,
            new: "words = [{a: b, b: a}.get(w, w) for w in words]",
            advice: "It swaps every copy",
        },
        Edit {
            old: PYTHON_REPLACE,
            new: "words = [new if w == old else w for w in words]",
            advice: "It replaces every copy",
        },
        Edit {
            old: "reverse=True",
            new: "",
            advice: "Its Sort is ascending",
        },
    ];
    assert_named("quest.py", &edits);
}

#[test]
fn two_mistakes_in_one_command_in_python() {
    if !is_installed("python3") {
        return;
    }
    let edits = [
        Edit {
            old: "words.insert(place, rest[0])",
            new: "words.insert(place + 2 * (0 <= place == len(words) - 2), rest[0])",
            advice: "for len-1",
        },
        Edit {
            old: "0 <= at < len",
            new: "at < len",
            advice: "A negative index in Delete wraps",
        },
        Edit {
            old: "if 0 <= place",
            new: "if place",
            advice: "A negative index in Put wraps",
        },
        Edit {
            old: "words.pop(at)",
            new: "words = [w for w in words if w != words[at]]",
            advice: "deletes every copy",
        },
        Edit {
            old: PYTHON_SWAP,
            new: "words[words.index(a)], words[words.index(b)] = b, a",
            advice: "undoes itself",
        },
        Edit {
            old: PYTHON_REPLACE,
            new: "words = ' '.join(words).replace(old, new, 1).split()",
            advice: "inside longer",
        },
    ];
    assert_named("quest.py", &edits);
}

#[test]
fn fox_and_ball_in_python() {
    if !is_installed("python3") {
        return;
    }
    let fox =
        "for _ in range(int(input())):\n    move = input()\n    if move != 'Foxen':\n        \
               print(dict(Rock='Paper', Paper='Scissors', Scissors='Rock', Fox='Foxen')[move])";
    assert_contains(&hunt("fox", "a.py", fox), "It plays on after Foxen");

    let ball = "rows = [input().split() for _ in range(int(input()))]\n\
                passer = {row[5]: row[0] for row in rows}\n\
                for row in rows:\n    print(row[0], 'passes the ball to', passer[row[0]])";
    assert_contains(&hunt("ball", "a.py", ball), "It splits names at spaces");
}

#[test]
fn quest_in_javascript() {
    if !is_installed("node") {
        return;
    }
    let put = "+b <= words.length + 1) words.splice(+b - 1,";
    let edits = [
        Edit {
            old: put,
            new: "+b <= words.length) words.splice(+b === words.length ? +b : +b - 1,",
            advice: "It takes \"the last index\" for len,",
        },
        Edit {
            old: " && +a >= -1",
            new: "",
            advice: "A negative index in Delete wraps",
        },
        Edit {
            old: "words[j] = a",
            new: "words.forEach((w, k) => w === b && (words[k] = a))",
            advice: "every copy",
        },
        Edit {
            old: ".reverse()",
            new: "",
            advice: "Its Sort is ascending",
        },
    ];
    assert_named("quest_function.js", &edits);

    let appends_early = Edit {
        old: put,
        new: "+b <= words.length + 1) words.splice(+b === words.length - 1 ? +b + 1 : +b - 1,",
        advice: "for len-1",
    };
    assert_named("quest_function.js", &[appends_early]);
}

#[test]
fn fox_and_ball_in_javascript() {
    if !is_installed("node") {
        return;
    }
    let fox = "const beats = { Rock: 'Paper', Paper: 'Scissors', Scissors: 'Rock', Fox: 'Foxen' };\n\
               const play = (lines) => lines.map((move) => beats[move]).filter(Boolean).join('\\n')";
    assert_contains(&hunt("fox", "a.js", fox), "It plays on after Foxen");

    let ball = solution("ball_readline.js").replace(
        "readline().split(phrase)",
        "readline().split(' ').filter((_, i) => i % 5 == 0)",
    );
    assert_contains(&hunt("ball", "a.js", &ball), "It splits names at spaces");
}

#[test]
fn an_unknown_fault_gets_its_rule_beside_the_known_mistakes() {
    if !is_installed("python3") {
        return;
    }
    let off_by_one = solution("quest.py").replace("int(rest[0]) + 1", "int(rest[0])");
    let report = hunt("quest", "a.py", &off_by_one.replace("reverse=True", ""));
    assert_contains(&report, "\nThe rule: Delete ");
    assert_contains(
        &report,
        "It also fails on the input b a / Sort / Stop\nThe mistake: Its Sort is a",
    );
}
