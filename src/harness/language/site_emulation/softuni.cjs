// SoftUni pastes the text into `{ run: TEXT }`, calls that with the lines, and prints the result
// without awaiting it. `require` is undefined there, and `process.exit` does nothing.
"use strict";
const { pasteAsSoftUni } = require("./host.cjs");
const { codeOutside } = require("./outside.cjs");
const { errorOf, outcomeOf, trial } = require("./trial.cjs");

/**
 * @typedef {import("./prepare.cjs").Site} Site
 * @typedef {import("./script.cjs").Definition} Definition
 */

const EXIT = /\bprocess\s*\.\s*exit\b/g;
const REQUIRE = /\brequire\s*\(/g;

const NOT_A_FUNCTION =
    "takes one function, and calls it with the lines: put the code in function solve(lines), and read nothing else";
const NO_AWAIT = "prints the Promise that the function returns: remove async, and give the answer at once";
const NO_REQUIRE = "has no require: do without modules";
const STRAY_RESULT = "prints what the function returns: return the answer as one string, or print it and return nothing";
const NO_EXIT = "makes process.exit do nothing, so the code after it runs too: use return";

/** @type {(text: string) => boolean} */
function fitsTheWrapper(text) {
    try {
        return Boolean(pasteAsSoftUni(text));
    } catch {
        return false;
    }
}

/** @type {Site["runs"]} */
exports.runs = (script, { main }) => {
    if (!fitsTheWrapper(script.saved)) return [];
    const description = main ? undefined : "as one function, called with the lines";
    return [{ ...script.runBy("softUni", script.saved), description }];
};

/** @type {Site["cautions"]} */
exports.cautions = (script) => [
    ...(script.hasCode(EXIT) ? [NO_EXIT] : []),
    ...(script.hasCode(REQUIRE) ? [NO_REQUIRE] : []),
    ...(trial(script.runBy("softUni", script.saved)).events.includes("stray result") ? [STRAY_RESULT] : []),
];

exports.takesFunction = true;

/** @type {Site["refusals"]} */
exports.refusals = (script, style, comparison) => {
    const failureAlone = (/** @type {Definition} */ { text }) => comparison.mismatch(script.runBy("softUni", text));
    // A script may only read the lines and hand them to its solution.
    const main = style.main ?? script.functions().find((it) => comparison.isPossible && !failureAlone(it));
    if (!main) return [NOT_A_FUNCTION];

    const failure = failureAlone(main);
    const { needed, spare, neededText } = codeOutside(script, main);
    const error = failure ? errorOf(failure) : "";

    const refusals = [];
    if (/^async\b/.test(main.text) || failure?.words.includes("Promise")) refusals.push(NO_AWAIT);
    if (error.includes("require is not") || neededText.match(REQUIRE)) refusals.push(NO_REQUIRE);
    if (failure && !refusals.length && !needed) {
        const outcome = outcomeOf(failure);
        refusals.push(failure.events.includes("exit") ? NO_EXIT : `runs the function alone, and then it ${outcome}`);
    }

    const changes = [];
    if (needed) changes.push(`move ${needed} inside ${main.name || "the function"}`);
    if (spare) changes.push(`remove ${spare}`);
    if (changes.length) refusals.unshift(`takes one function and nothing else: ${changes.join(", and ")}`);
    return refusals;
};
