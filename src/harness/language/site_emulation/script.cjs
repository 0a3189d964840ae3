// A JavaScript file, and what V8 says of it. Node has no parser to call, but its coverage reports
// say where each function is, and whether a changed text compiles says what a place in it is.
"use strict";
const fs = require("fs");
const vm = require("vm");
const { trial } = require("./trial.cjs");

/** What must stay ahead of any code that is added. */
const OPENING = /^(#!.*|\s|\/\/.*|\/\*[^]*?\*\/|(["'])use strict\2;?)*/;

/**
 * @typedef {object} Definition A function at the top level.
 * @property {string} name
 * @property {string} text
 * @property {number} start
 * @property {number} end
 * @property {boolean} isDeclared Whether it is a declaration, and not an expression.
 */

class Script {
    /** @param {string} saved */
    constructor(saved) {
        this.saved = saved;
        /** The same, but as statements. */
        this.text = saved;
        this.isModule = false;

        // SoftUni takes a function with no name, which is no statement.
        const asStatement = this.after("void ");
        if (!this.compiles(saved) && this.compiles(asStatement)) this.text = asStatement;

        if (!this.compiles(this.text)) {
            this.isModule = true;
            // A text that is neither gets the error of the kind that it looks like.
            this.isModule = this.compiles(saved) || /^(import|export)\b/m.test(saved);
        }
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

    /** The text after some code of ours. Every line keeps its number. @type {(code: string) => string} */
    after(code) {
        return this.text.replace(OPENING, (opening) => opening + code);
    }

    /** @type {(at: number, text: string) => boolean} */
    allows(at, text) {
        return this.compiles(this.text.slice(0, at) + text + this.text.slice(at));
    }

    /**
     * Whether `pattern` is found outside comments and strings, the only places that allow an at sign.
     * @type {(pattern: RegExp, within?: {start: number, end: number}) => boolean}
     */
    hasCode(pattern, { start, end } = { start: 0, end: Infinity }) {
        const matches = [...this.text.matchAll(pattern)];
        return matches.some(({ index }) => start <= index && index < end && !this.allows(index, "@"));
    }

    /**
     * Whether `name` is a parameter or a variable of the function itself, and so cannot be declared again.
     * @type {(definition: Definition, name: string) => boolean}
     */
    isDeclaredIn({ text, start }, name) {
        const opening = /(\)|=>)\s*\{/.exec(text);
        if (!opening || name.startsWith(".")) return false;
        return !this.allows(start + opening.index + opening[0].length, `let ${name};`);
    }

    /** @type {(host: string, text?: string) => import("./trial.cjs").Run} */
    runBy(host, text = this.text) {
        return { host, file: this.file, text };
    }

    /** The functions at the top level, without methods and callbacks. @type {() => Definition[]} */
    functions() {
        // With a condition, or V8 would drop all that follows.
        const stop = ";if (globalThis) throw 0;";
        const folder = fs.mkdtempSync("coverage");
        trial(this.runBy("untilInput", this.after(stop)), { env: { NODE_V8_COVERAGE: folder } });

        /** @type {import("inspector").Profiler.ScriptCoverage[]} */
        const scripts = JSON.parse(fs.readFileSync(`${folder}/${fs.readdirSync(folder)[0]}`, "utf8")).result;
        // The first is the file itself.
        const found = scripts.find(({ url }) => url.endsWith(this.file))?.functions.slice(1) ?? [];
        return found.flatMap(({ functionName, ranges: [{ startOffset, endOffset }] }) =>
            this.#definition(functionName, startOffset - stop.length, endOffset - stop.length),
        );
    }

    /** One or none. @type {(name: string, start: number, end: number) => Definition[]} */
    #definition(name, start, end) {
        const text = this.text.slice(start, end);
        if (/^class\b/.test(text) || !this.compiles(`(${text})`)) return [];

        const before = this.text.slice(0, start);
        const isInBrackets = /(?<![\w$])\(\s*$/.test(before) && /^\s*\)/.test(this.text.slice(end));
        const standsAlone = /=\s*$/.test(before) || isInBrackets || this.allows(end, ";");
        // Only a declaration needs no semicolon before the next statement.
        return standsAlone ? [{ name, text, start, end, isDeclared: this.allows(end, " 0;") }] : [];
    }

    /** The text with one function handed to the host. @type {(definition: Definition) => string} */
    holding({ name, text, start, end, isDeclared }) {
        if (isDeclared && name !== "default") return this.after(`;${name} = foxenHold(${name});`);
        return `${this.text.slice(0, start)}foxenHold(${text})${this.text.slice(end)}`;
    }
}

module.exports = { Script };
