//! The known mistakes, put into right solutions as a student would make them.

use crate::judge_sources::{is_installed, solution};
use crate::support::assert_contains;
use crate::Desk;

/// A text to replace, its replacement, and what hunt must then say.
type Slip = (&'static str, &'static str, &'static str);

fn hunt(puzzle: &str, name: &str, text: &str) -> String {
    let ran = Desk::new()
        .write(name, text)
        .run(&format!("hunt {puzzle} --duration 0.001 --time 60 {name}"));
    assert_eq!(
        ran.code,
        i32::from(!ran.stdout.contains("No failure")),
        "{ran:?}"
    );
    ran.stdout
}

/// All of `slips` at once must be named, and nothing else.
#[track_caller]
fn assert_named(name: &str, slips: &[Slip]) {
    let text = slips.iter().fold(solution(name), |text, (old, new, _)| {
        assert_contains(&text, old);
        text.replace(old, new)
    });
    let report = hunt("quest", name, &text);
    slips
        .iter()
        .for_each(|(.., advice)| assert_contains(&report, advice));
    assert_eq!(report.matches(" mistake").count(), slips.len(), "{report}");
    assert!(!report.contains("The rule"), "{report}");
}

#[test]
fn in_python() {
    if !is_installed("python3") {
        return;
    }
    let put = "words.insert(place, rest[0])";
    let swap = "words[i], words[j] = b, a";
    let replace = "words[words.index(old)] = new";
    assert_named(
        "quest.py",
        &[
            (
                "place <= len",
                "place < len",
                "It refuses Put at len+1, which",
            ),
            (
                "words.pop(at)",
                "words.remove(words[at])",
                "It deletes by value",
            ),
            (
                swap,
                "words = [{a: b, b: a}.get(w, w) for w in words]",
                "It swaps every copy",
            ),
            (
                replace,
                "words = [new if w == old else w for w in words]",
                "It replaces every copy",
            ),
            ("reverse=True", "", "Its Sort is ascending"),
        ],
    );
    assert_named(
        "quest.py",
        &[
            (
                put,
                "words.insert(place + 2 * (0 <= place == len(words) - 2), rest[0])",
                "for len-1",
            ),
            (
                "0 <= at < len",
                "at < len",
                "A negative index in Delete wraps",
            ),
            ("if 0 <= place", "if place", "A negative index in Put wraps"),
            (
                "words.pop(at)",
                "words = [w for w in words if w != words[at]]",
                "deletes every copy",
            ),
            (
                swap,
                "words[words.index(a)], words[words.index(b)] = b, a",
                "undoes itself",
            ),
            (
                replace,
                "words = ' '.join(words).replace(old, new, 1).split()",
                "inside longer",
            ),
        ],
    );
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
fn in_javascript() {
    if !is_installed("node") {
        return;
    }
    let put = "+b <= words.length + 1) words.splice(+b - 1,";
    let appends = "+b <= words.length) words.splice(+b === words.length ? +b : +b - 1,";
    assert_named(
        "quest_function.js",
        &[
            (put, appends, "It takes \"the last index\" for len,"),
            (" && +a >= -1", "", "A negative index in Delete wraps"),
            (
                "words[j] = a",
                "words.forEach((w, k) => w === b && (words[k] = a))",
                "every copy",
            ),
            (".reverse()", "", "Its Sort is ascending"),
        ],
    );
    let in_range =
        "+b <= words.length + 1) words.splice(+b === words.length - 1 ? +b + 1 : +b - 1,";
    assert_named("quest_function.js", &[(put, in_range, "for len-1")]);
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
