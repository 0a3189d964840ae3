// Which style a JavaScript solution is in, found by running it: a script that reads, or a function
// that is given the lines.
"use strict";
const { expectedWords, trial } = require("./trial.cjs");

/**
 * @typedef {import("./script.cjs").Script} Script
 * @typedef {import("./script.cjs").Definition} Definition
 * @typedef {Definition & import("./trial.cjs").Trial} Tried
 *
 * @typedef {object} Style How the author meant a file to be run.
 * @property {import("./trial.cjs").Run} run
 * @property {string} description
 * @property {string} [reader] For a script, what it reads with: a key of `READERS`.
 * @property {Definition} [main] For a function, that function.
 */

/** @type {Record<string, string>} */
const READERS = {
    stdin: "reading standard input",
    readline: "calling readline() for each line",
    gets: "calling gets() for each line",
    read: "calling read()",
};
const TAKES_NOTHING = /^[^(>]*\(\s*\)/;
const TAKES_SEVERAL = /^[^(>]*\(\s*\w+\s*,\s*\w+\s*[,)]/;

/** @type {(script: Script, isFunctionLikely: boolean) => Style} */
function styleOf(script, isFunctionLikely) {
    const { events: reader, failed, errors } = trial(script.runBy("untilInput"));
    const tried = reader ? [] : tryFunctions(script);
    const main = likeliest(script, tried);

    // A file that fails outside its sample calls may be a broken script, which must show its error.
    const failedInACall = main?.events.includes("sampled") || tried.some(({ name }) => errors.includes(`at ${name} (`));
    if (main && (!failed || failedInACall || (isFunctionLikely && isClose(main)))) {
        const description = `as the function ${main.name || "with no name"}, called with the lines`;
        return { run: script.runBy("anyFunction", script.holding(main)), description, main };
    }

    const run = { ...script.runBy("anyScript"), isBuffered: reader !== "stdin" };
    return { run, description: READERS[reader] ?? "as a script, though it seems to read no input", reader };
}

/** What each function that takes anything does with the puzzle's sample. @type {(script: Script) => Tried[]} */
function tryFunctions(script) {
    return script
        .functions()
        .filter(({ text }) => !TAKES_NOTHING.test(text))
        .map((it) => ({ ...it, ...trial(script.runBy("anyFunction", script.holding(it))) }))
        .filter(({ events }) => events.includes("defined"));
}

/** Of equals, the longest. @type {(script: Script, tried: Tried[]) => Tried | undefined} */
function likeliest(script, tried) {
    const ranked = tried.map((it) => ({ ...it, rank: rank(script, it, tried) }));
    return ranked.sort((a, b) => a.rank - b.rank || a.text.length - b.text.length).pop();
}

/** The higher, the likelier the solution. @type {(script: Script, it: Tried, all: Tried[]) => number} */
function rank(script, it, all) {
    const use = new RegExp(`(?<![\\w$.])${it.name.replaceAll("$", "\\$")}\\s*[(,)]`, "g");
    const callers = all.filter((other) => other !== it && it.name && script.hasCode(use, other));
    // A caller that wants something else than the lines is a test of a right function.
    const isTest = (/** @type {Tried} */ caller) => it.isRight && (caller.failed || TAKES_SEVERAL.test(caller.text));
    const isHelper = !callers.every(isTest);

    // Each merit outweighs all that follow it.
    const merits = [!isHelper, isClose(it), it.events.includes("sampled"), it.isRight];
    return merits.reduce((sum, merit) => 2 * sum + Number(merit), 0);
}

/** Whether most of what it printed belongs to the answer. @type {(it: Tried) => boolean} */
function isClose({ words }) {
    const expected = expectedWords();
    return words.filter((word) => expected.includes(word)).length > words.length / 2;
}

module.exports = { styleOf };
