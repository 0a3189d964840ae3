// A JavaScript file, and what V8 says of it. Node has no parser to call, but its coverage reports
// say where each function is, and whether a changed text compiles says what a place in it is.
"use strict";
const [fs, vm, { spawnSync }] = [require("fs"), require("vm"), require("child_process")];

/** Long enough for a busy machine: only an endless loop waits it out. */
const TRIAL_MILLISECONDS = 10_000;
/** What must stay ahead of any code that is added. */
const OPENING = /^(#!.*|\s|\/\/.*|\/\*[^]*?\*\/|(["'])use strict\2;?)*/;

/** @typedef {{name: string, text: string, start: number, end: number, isDeclared: boolean}} Definition */

exports.Script = class {
    /** @param {string} saved */
    constructor(saved) {
        this.isModule = false;
        /** @type {string} */
        this.text = saved;
        // SoftUni takes a function with no name, which is no statement.
        if (!this.compiles(saved) && this.compiles(this.after("void "))) this.text = this.after("void ");
        this.isModule = !this.compiles(this.text);
        // A text that is neither gets the error of the kind that it looks like.
        this.isModule &&= this.compiles(this.text) || /^(import|export)\b/m.test(saved);
        this.file = this.isModule ? "solution.mjs" : "solution.cjs";
    }

    /** @type {(text: string) => boolean} */
    compiles(text) {
        try {
            return Boolean(this.isModule ? new vm.SourceTextModule(text) : vm.compileFunction(text));
        } catch {
            return false;
        }
    }

    /** The text after some code of ours. Every line keeps its number. */
    after(/** @type {string} */ code) {
        return this.text.replace(OPENING, (opening) => opening + code);
    }

    /** @type {(at: number, text: string) => boolean} */
    allows(at, text) {
        return this.compiles(this.text.slice(0, at) + text + this.text.slice(at));
    }

    /** Whether `pattern` is found outside comments and strings, the only places that allow an at sign. */
    hasCode(/** @type {RegExp} */ pattern, { start, end } = { start: 0, end: Infinity }) {
        return [...this.text.matchAll(pattern)].some(({ index }) => start <= index && index < end && !this.allows(index, "@"));
    }

    /** Runs `text` by one of the host's functions, with the puzzle's sample as its input. */
    trial(/** @type {string} */ how, text = this.text, env = {}) {
        fs.writeFileSync(this.file, text);
        const call = `require("./host.cjs").${how}("${this.file}", (event) => require("fs").writeSync(3, event));`;
        fs.writeFileSync("trial.cjs", call);
        const { status, output } = spawnSync(process.execPath, ["--max-old-space-size=512", "trial.cjs"], {
            stdio: [fs.openSync("sample.in", "r"), "pipe", "pipe", "pipe"],
            env: { ...process.env, ...env },
            timeout: TRIAL_MILLISECONDS,
            killSignal: "SIGKILL",
            encoding: "utf8",
        });
        return { failed: status !== 0, printed: output[1] ?? "", errors: output[2] ?? "", events: output[3] ?? "" };
    }

    /** The functions at the top level, without methods and callbacks. @type {() => Definition[]} */
    functions() {
        // With a condition, or V8 would drop all that follows.
        const stop = ";if (globalThis) throw 0;";
        this.trial("runUntilInput", this.after(stop), { NODE_V8_COVERAGE: "coverage" });
        /** @type {import("inspector").Profiler.ScriptCoverage[]} */
        const scripts = JSON.parse(fs.readFileSync(`coverage/${fs.readdirSync("coverage")[0]}`, "utf8")).result;
        return (scripts.find(({ url }) => url.endsWith(this.file))?.functions.slice(1) ?? []).flatMap(({ functionName, ranges }) => {
            const [start, end] = [ranges[0].startOffset - stop.length, ranges[0].endOffset - stop.length];
            const text = this.text.slice(start, end);
            if (/^class\b/.test(text) || !this.compiles(`(${text})`)) return [];
            const [before, rest] = [this.text.slice(0, start), this.text.slice(end)];
            const isInBrackets = /(?<![\w$])\(\s*$/.test(before) && /^\s*\)/.test(rest);
            const standsAlone = /=\s*$/.test(before) || isInBrackets || this.allows(end, ";");
            // Only a declaration needs no semicolon before the next statement.
            return standsAlone ? { name: functionName, text, start, end, isDeclared: this.allows(end, " 0;") } : [];
        });
    }

    /** The text with one function handed to the host. */
    holding(/** @type {Definition} */ { name, text, start, end, isDeclared }) {
        if (isDeclared && name !== "default") return this.after(`;${name} = foxenHold(${name});`);
        return `${this.text.slice(0, start)}foxenHold(${text})${this.text.slice(end)}`;
    }
};
