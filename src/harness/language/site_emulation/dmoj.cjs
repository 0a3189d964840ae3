// DMOJ offers plain Node.js, and V8 with six functions of its own. Neither calls a function.
"use strict";
const { errorOf, outcomeOf } = require("./trial.cjs");

/** @typedef {import("./prepare.cjs").Site} Site */

const READ_ALL = `require("fs").readFileSync(0, "utf8")`;

/** @type {Site["runs"]} */
exports.runs = (script) => [script.runBy("node"), script.runBy("v8")];

/** @type {Site["refusals"]} */
exports.refusals = (script, { main, reader }, comparison) => {
    if (main) return [`calls no function: read the input with ${READ_ALL}, and call yours with its lines`];

    const isForV8 = reader === "gets" || reader === "read";
    const failure = comparison.mismatch(script.runBy(isForV8 ? "v8" : "node"));
    if (!failure) return [];

    const outcome = `this ${outcomeOf(failure)}`;
    if (reader === "readline") {
        return [`has no readline(): on its Node.js read with ${READ_ALL}, or on its V8 use gets() and print()`];
    }
    if (!isForV8) return [`runs plain Node.js, where ${outcome}: print with console.log, and use only what Node.js has`];
    if (!errorOf(failure)) return [`has ${reader}() only on its V8, where console.log prints nothing: use print()`];
    return [`has ${reader}() only on its V8, where ${outcome}: keep to gets, read, print, write, flush and quit`];
};
