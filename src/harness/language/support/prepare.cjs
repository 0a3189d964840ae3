// Finds which style a JavaScript solution is in by running it, and writes start.cjs to run it so.
// It prints the style, and what a site may object to. A syntax error ends it with status 1.
"use strict";
const fs = require("fs");
const { Script } = require("./script.cjs");

const TAKES_NOTHING = /^[^(>]*\(\s*\)/;
const TAKES_SEVERAL = /^[^(>]*\(\s*\w+\s*,\s*\w+\s*[,)]/;

const script = new Script(fs.readFileSync(process.argv[2], "utf8"));
const words = (/** @type {string} */ text) => text.trim().split(/\s+/);
const expected = words(fs.readFileSync("sample.out", "utf8"));

/** The function that the site would be given, by what each does with the puzzle's sample. */
function chooseFunction(/** @type {string | undefined} */ loadError) {
    const all = script.functions();
    const tried = all
        .filter(({ text }) => !TAKES_NOTHING.test(text))
        .map((it) => ({ ...it, ...script.trial("runFunction", script.holding(it)) }))
        .filter(({ events }) => events.includes("defined"));
    const ranked = tried.map((it) => {
        const printed = words(it.printed);
        const isRight = String(printed) === String(expected);
        const isClose = printed.filter((word) => expected.includes(word)).length > printed.length / 2;
        const use = new RegExp(`(?<![\\w$.])${it.name.replaceAll("$", "\\$")}\\s*[(,)]`, "g");
        const callers = tried.filter((other) => other !== it && it.name && script.hasCode(use, other));
        // A caller that wants something else than the lines is a test of a right function.
        const isHelper = callers.some(({ failed, text }) => !(isRight && (failed || TAKES_SEVERAL.test(text))));
        const merits = [!isHelper, isClose, it.events.includes("sampled"), isRight];
        return { ...it, rank: merits.reduce((rank, merit) => 2 * rank + Number(merit), 0) };
    });
    const main = ranked.sort((a, b) => a.rank - b.rank || a.text.length - b.text.length).pop();
    // A file that fails outside its sample calls is a broken script, and must show its error.
    const isExcused = main?.events.includes("sampled") || tried.some(({ name }) => loadError?.includes(`at ${name} (`));
    return loadError === undefined || isExcused ? { main, others: all.filter(({ start }) => start !== main?.start) } : {};
}

/** @type {(text: string, call: string, style: string) => void} */
function finish(text, call, style) {
    fs.writeFileSync(script.file, text);
    fs.writeFileSync("start.cjs", `require("./host.cjs").${call};\n`);
    console.log("style", style);
}

if (!script.compiles(script.text)) {
    fs.writeFileSync(script.file, script.text);
    const { stderr } = require("child_process").spawnSync(process.execPath, ["--check", script.file]);
    console.error(String(stderr).split("\n    at ")[0]);
    process.exit(1);
}
const { events: reading, failed, errors } = script.trial("runUntilInput");
const { main, others = [] } = reading ? {} : chooseFunction(failed ? errors : undefined);
if (main) {
    const name = main.name || "with no name";
    const alone = () => script.trial("runFunction", `foxenHold(${main.text})`);
    if (others.length) console.log("second-function", others.map(({ name }) => name || "it").join(", "));
    else if (!main.failed && alone().printed !== main.printed) console.log("outer-code");
    finish(script.holding(main), `runFunction("${script.file}")`, `as the function ${name}, called with the lines`);
} else {
    const call = `runScript("${script.file}", ${reading !== "reading standard input"})`;
    finish(script.text, call, reading || "as a script, though it seems to read no input");
    console.log("script");
}
if (script.hasCode(/\bprocess\s*\.\s*exit\b/g, main && !others.length ? main : undefined)) console.log("process-exit");
