// Usage: prepare.cjs SITE FILE
//
// Writes start.cjs, which runs a JavaScript solution as its site would. If the site could not run
// it as its author meant, it is run in its own style, and the site's reasons are printed as
// refusals. A syntax error ends this with status 1.
"use strict";
const { spawnSync } = require("child_process");
const fs = require("fs");
const { Script } = require("./script.cjs");
const { styleOf } = require("./style.cjs");
const { Comparison, install } = require("./trial.cjs");

/**
 * @typedef {import("./style.cjs").Style} Style
 * @typedef {import("./trial.cjs").Run} Run
 *
 * @typedef {object} Site What the script for a site exports. Its words follow the site's name.
 * @property {(script: Script, style: Style) => (Run & {description?: string})[]} runs
 *     The ways in which the site can run the file.
 * @property {(script: Script, style: Style, comparison: Comparison) => string[]} refusals
 *     Why none of them will do, and what to change.
 * @property {boolean} [takesFunction] Whether it takes a function, and not a script.
 * @property {(script: Script) => string[]} [cautions] What may be the cause, if the site's run fails.
 */

/** Node's own message shows the line. @type {(script: Script) => never} */
function failWithSyntaxError({ file, text }) {
    fs.writeFileSync(file, text);
    const { stderr } = spawnSync(process.execPath, ["--check", file]);
    console.error(String(stderr).split("\n    at ")[0]);
    process.exit(1);
}

/** @type {Site} */
const site = require(`./${process.argv[2]}`);
const script = new Script(fs.readFileSync(process.argv[3], "utf8"));
if (!script.compiles(script.text)) failWithSyntaxError(script);

const style = styleOf(script, site.takesFunction ?? false);
const comparison = new Comparison(style.run);
const onSite = site.runs(script, style).find((run) => comparison.isPossible && !comparison.mismatch(run));

console.log("style", onSite?.description ?? style.description);
if (onSite) {
    for (const caution of site.cautions?.(script) ?? []) console.log("caution", caution);
} else {
    for (const refusal of site.refusals(script, style, comparison)) console.log("refusal", refusal);
}
install(onSite ?? style.run);
