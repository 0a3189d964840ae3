// Cuts a script into its top-level statements. Node has no parser to call, but it says whether a
// text compiles, and a statement ends where both the text before and the text after do.
"use strict";
const vm = require("vm");

const STRING = /"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`/;
const PATTERN = /(?<=[(,=:!&|?]\s*)\/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n])+\//;
const COMMENT = /\/\/.*|\/\*[^]*?\*\/|^#!.*/;
const PROSE = new RegExp(`${STRING.source}|${PATTERN.source}|(${COMMENT.source})`, "g");

/** @type {(text: string) => string} */
const blank = (text) => text.replace(/[^\r\n]/g, " ");

/** @type {(source: string) => string} */
const withoutComments = (source) =>
    source.replace(PROSE, (text, comment) => (comment ? blank(text) : text));

/** @type {(source: string) => string} */
const codeOnly = (source) =>
    source.replace(PROSE, (text, comment) => (comment ? blank(text) : `"${blank(text.slice(2))}"`));

/** @type {(source: string, filename?: string) => SyntaxError | undefined} */
function syntaxError(source, filename = "") {
    try {
        vm.compileFunction(source, [], { filename });
    } catch (error) {
        return /** @type {SyntaxError} */ (error);
    }
}

/**
 * The statements of a script that compiles. Together they are the whole of it.
 * @type {(source: string) => {text: string, code: string}[]}
 */
function statements(source) {
    const code = codeOnly(source);
    /** @type {{text: string, code: string}[]} */
    const found = [];
    let [start, depth] = [0, 0];
    const cutAt = (/** @type {number} */ end) => {
        found.push({ text: source.slice(start, end), code: code.slice(start, end).trim() });
        start = end;
    };
    for (const { 0: mark, index } of code.matchAll(/[()[\]{};\n]/g)) {
        depth += Number("([{".includes(mark)) - Number(")]}".includes(mark));
        if (depth > 0 || !"};\n".includes(mark)) continue;
        const [before, after] = [code.slice(start, index + 1).trim(), code.slice(index + 1)];
        // These would compile apart too, but they go on with the same expression.
        const goesOn = mark !== ";" && /^\s*[-+;]/.test(after);
        if (!before || goesOn || syntaxError(source.slice(start, index + 1))) continue;
        if (!syntaxError(source.slice(index + 1))) cutAt(index + 1);
    }
    cutAt(source.length);
    return found;
}

module.exports = { blank, codeOnly, statements, syntaxError, withoutComments };
