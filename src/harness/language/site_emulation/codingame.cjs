// CodinGame runs a script on Node.js, with a global readline(). It calls no function.
"use strict";
const { outcomeOf } = require("./trial.cjs");

/** @typedef {import("./prepare.cjs").Site} Site */

/** @type {Site["runs"]} */
exports.runs = (script, { run }) => [{ ...script.runBy("codinGame"), isBuffered: run.isBuffered }];

/** @type {Site["refusals"]} */
exports.refusals = (script, style, comparison) => {
    if (style.main) return ["calls no function: read each line with readline(), and call yours with the lines"];

    const failure = comparison.mismatch(exports.runs(script, style)[0]);
    if (!failure) return [];
    return [`runs Node.js, where this ${outcomeOf(failure)}: read with readline(), and print with console.log`];
};
