//! JavaScript, in each style that a site takes.

use crate::judge_sources::{accept, is_installed, judge, refuse, solution};
use crate::support::assert_contains;
use crate::Desk;

/// `BEAT` stands for the answer to the move `m`, and `ALL` for the answer to `lines`.
fn javascript(text: &str) -> String {
    text.replace(
        "ALL",
        "lines.slice(1, lines.concat('Foxen').indexOf('Foxen')).map((m) => BEAT).join('\\n')",
    )
    .replace(
        "BEAT",
        "({ Rock: 'Paper', Paper: 'Scissors', Scissors: 'Rock' }[m] ?? 'Foxen')",
    )
}

#[test]
fn javascript_that_reads_for_itself() {
    if !is_installed("node") {
        return;
    }
    for text in [
        "const lines = require('fs').readFileSync(0, 'utf8').trim().split('\\n');\nconsole.log(ALL)",
        "function solve(lines) { console.log(ALL) }\nconst got = [];\n\
         require('readline').createInterface({ input: process.stdin })\n\
         .on('line', (line) => got.push(line)).on('close', () => solve(got));",
        "import fs from 'fs';\nconst lines = fs.readFileSync(0, 'utf8').trim().split('\\n');\n\
         console.log(ALL)",
        "#!/usr/bin/env node\nconst all = require('fs').readFileSync(0, 'utf8').split('\\n');\n\
         const readline = () => all.shift();\nif (require.main === module)\n\
         for (let n = +readline(); n--; ) { const m = readline(); console.log(BEAT) }",
        "const { stdin: source } = process;\nfunction solve(lines) { console.log(ALL) }\nlet text = '';\n\
         source.on('data', (part) => (text += part)).on('end', () => solve(text.trim().split('\\n')));",
        "const solve = (lines) => ALL;\nsetTimeout(async () => {\n  \
         const text = await require('node:fs/promises').readFile('/dev/' + 'stdin', 'utf8');\n  \
         console.log(solve(text.trim().split('\\n')));\n}, 1);",
        "import { createReadStream } from 'node:fs';\nimport { createInterface } from 'readline';\n\
         const lines = [];\nconst input = createReadStream(null, { fd: 0 });\n\
         for await (const line of createInterface({ input })) lines.push(line);\nconsole.log(ALL)",
    ] {
        assert_eq!(accept("js", &javascript(text)), "JavaScript, reading standard input");
    }
}

#[test]
fn javascript_that_calls_its_sites_reader() {
    if !is_installed("node") {
        return;
    }
    for (reader, text) in [
        (
            "readline",
            "for (let n = +readline(); n--; ) { const m = readline(); print(BEAT) }",
        ),
        (
            "readline",
            "// Not process.stdin.\nfunction beat(m) { return BEAT }\nconst n = readline();\n\
             console.error(n);\nfor (let i = 0; i < n; i++) console.log(beat(readline()));",
        ),
        (
            "gets",
            "for (let n = +gets(); n--; ) { const m = gets(); print(BEAT) }",
        ),
        (
            "gets",
            "const next = globalThis['gets'];\nnext();\n\
             for (let m; (m = next()); flush()) print(BEAT);\nquit();\nprint(1)",
        ),
        (
            "gets",
            "gets();\nconst text = (bytes) => String.fromCharCode(...new Uint8Array(bytes));\n\
             const lines = ['', ...(text(read(2)) + text(read(1 << 20))).trim().split('\\n')];\n\
             const all = Uint8Array.from(ALL, (letter) => letter.charCodeAt(0));\n\
             print('Paper'); write(all.subarray(6, 9)); write(all.slice(9).buffer)",
        ),
    ] {
        let style = format!("JavaScript, calling {reader}() for each line");
        assert_eq!(accept("js", &javascript(text)), style);
    }
}

#[test]
fn javascript_that_is_one_function() {
    if !is_installed("node") {
        return;
    }
    for text in [
        "function f(lines) {\n  console.log(ALL)\n}\nf(['1', 'Fox'])\nf([\n'1',\n'Rock', ''])",
        "/* Don't call readline() { */\nfunction f(lines) { return ALL; };\n\
         let result = f(['1', 'Fox']);\nconsole.log(result);\nconsole.log('---');\n\
         result = f(['0']);\nconsole.log(result);",
        "const f = lines => ALL\nconst sample = ['1', 'Fox']\nconsole.log(f(sample))",
        "'use strict';\nlet f = (lines = []) => {\n  console.log(ALL);\n};\n\
         [['1', 'Fox']].forEach(f);\nmodule.exports = f;",
        "const WINS = { Rock: 'Paper', Fox: 'Foxen' };\n\
         function beat(move) { /* longer than the function that calls it */ return WINS[move] }\n\
         function f([, ...moves]) { moves.forEach((m) => console.log(beat(m))) }\nf(['1', 'Fox']);",
        "f(['1', 'Fox']);\nfunction f(lines) { console.log(`${ALL}`.replace(/[}'\"]/g, '')) }",
        "function f(lines) { console.log(ALL) }\n\
         function old(lines) { console.log('an attempt that no sample calls any more', ALL) }\n\
         // old(['1', 'Fox']);\nf(['1', 'Fox']);",
        "function f(lines) { console.log(lines.slice(1).map(beat).join('\\n')) }\n\
         function beat(m) { if (m === 'Rock') { return 'Paper'; } else { return 'Foxen'; } }",
        "export default async function f(lines) { return ALL }",
        "export const f = (lines) => ALL;\nconsole.log(f(['1', 'Fox']).length);",
        "const lines = [];\nconst f = function f(more) { lines.push(...more); return ALL }\nf(['1', 'Fox'])",
        "function f(lines) { let at = 0; const readline = () => lines[at++]; readline(); return ALL }\n\
         // require('fs').readFileSync(0)\nconsole.error(f(['0']));\nprocess.exit(1);",
        "function f(lines) { while (lines.length < 2); return table.all(lines) }\n\
         const table = {};\ntable.all = (lines) => ALL;\nsetTimeout(() => console.log(1));",
        "function other(numbers) { /* f(numbers) */ return numbers.nope() }\nother([1]);\n\
         function f(lines) { return ALL }",
        "function f(lines) { return ALL }\n\
         function check(sample) { console.log(f(sample.lines) === sample.answer ? 'ok' : 'bad') }\n\
         [{ lines: ['1', 'Fox'], answer: 'Foxen' }].forEach((sample) => check(sample));",
        "function f(lines) { return ALL }\n\
         function test(lines, answer) { console.log(f(lines) === answer ? 'ok' : 'bad') }\n\
         test(['1', 'Fox'], 'Foxen');",
        "function f(lines) { return ALL }\nfunction main() { console.log(f(['1', 'Fox'])) }\nmain()",
    ] {
        let style = accept("js", &javascript(text));
        assert_eq!(style, "JavaScript, as the function f, called with the lines", "{text}");
    }
}

#[test]
fn javascript_that_is_one_function_with_no_name() {
    if !is_installed("node") {
        return;
    }
    for text in [
        "(lines) => ALL",
        "// Mine:\nfunction (lines) { return ALL };",
        "module.exports = (lines) => ALL",
        "export default function (lines) { return ALL }",
        "(function (lines) { console.log(ALL) })(['1', 'Fox']);",
    ] {
        assert_contains(&accept("js", &javascript(text)), "called with the lines");
    }
}

#[test]
fn a_wrong_file_is_not_cleared_by_a_right_function_in_it() {
    if !is_installed("node") {
        return;
    }
    for (verdict, text) in [
        ("WA", "function f(lines) { g(lines) }"),
        (
            "WA",
            "function f(lines) { console.log(g(lines).toUpperCase()) }",
        ),
        (
            "WA",
            "function f(lines) { return 'Paper' }\nf(['1', 'Rock'])",
        ),
        (
            "RTE",
            "console.log(g(nofs.readFileSync(0, 'utf8').split('\\n')))",
        ),
    ] {
        let right =
            "const WINS = { Rock: 'Paper', Paper: 'Scissors', Scissors: 'Rock', Fox: 'Foxen' };\n\
                     function g(lines) {\n  const end = [...lines, 'Foxen'].indexOf('Foxen');\n  \
                     return lines.slice(1, end).map((m) => WINS[m]).join('\\n');\n}";
        let ran = judge("js", "--memory 256M --json", format!("{right}\n{text}"));
        assert_eq!(ran.json()["sources"][0]["verdict"], verdict, "{text}");
    }
}

#[test]
fn javascript_errors_keep_their_name_and_line() {
    if !is_installed("node") {
        return;
    }
    refuse("js", "function f(lines) {\n  let 1;\n}", ":2");
    refuse("mjs", "import fs from 'fs';\nlet 1;", ":2");
    let crash = judge(
        "js",
        "--memory 256M",
        "f([]);\nfunction f(lines) {\n  lines.nope();\n}",
    );
    assert_contains(
        &crash.stdout,
        "stderr: TypeError: lines.nope is not a function",
    );
    assert_contains(&crash.stdout, "[1].js:3");
}

#[test]
fn the_solutions_of_the_javascript_judges_pass_every_case() {
    if !is_installed("node") {
        return;
    }
    for (puzzle, name) in [("ball", "ball_readline.js"), ("quest", "quest_function.js")] {
        let ran = Desk::new()
            .write(name, solution(name))
            .run(&format!("judge {puzzle} --time 60 --memory 256M {name}"));
        assert!(
            ran.code == 0 && !ran.stdout.contains("whitespace"),
            "{ran:?}"
        );
    }
}
