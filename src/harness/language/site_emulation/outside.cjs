// The code outside a file's solution: on which lines it stands, and whether the solution needs it.
"use strict";

/**
 * @typedef {import("./script.cjs").Script} Script
 * @typedef {import("./script.cjs").Definition} Definition
 *
 * @typedef {object} Lines
 * @property {string} text With no comments.
 * @property {number} first From 1.
 * @property {number} last
 *
 * @typedef {Lines & {sharesLine?: boolean}} Piece
 *     Whole statements, or the rest of a line that the solution is on.
 */

/** Strings are matched too, so that what looks like a comment in one is passed over. */
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/g;
/** A blank that stands for a line break inside a comment, where a file must not be cut. */
const BREAK_IN_COMMENT = "\v";
/** A property keeps its dot, so that it differs from a variable of its name. */
const NAME = /(?:(?<!\.)\.)?[\p{ID_Continue}$]+/gu;
/** Each finds the names that a statement gives a value to, or fills. */
const DEFINITIONS = [
    /(?:^|;)\s*(?:(?:export|async)\s+)*(?:function\b\W*|class\s+)([^\s({]+)/g,
    /(?:^|;)\s*(?:export\s+)?(?:const|let|var)\b([^=;]+)/g,
    /(?:^|;)\s*([^\s=;(]+)\s*=(?!>)/g,
    /(?:^|;)\s*([^\s=;(]+)\.(?:push|set|add)\(/g,
    /(?:^|;)\s*Object\.assign\(([^,]+)/g,
    /^\s*for\b[^]*?([\w$]+)(?:\[.*?\]\s*=(?!=)|\.(?:push|set|add)\()/g,
];
/** How much of a line is quoted. */
const QUOTED_CHARACTERS = 40;

/** @type {(text: string) => string} */
function withoutComments(text) {
    const blank = (/** @type {string} */ comment) => BREAK_IN_COMMENT.repeat(comment.split("\n").length - 1) + " ";
    return text.replace(COMMENT_OR_STRING, (found) => (found[0] === "/" ? blank(found) : found));
}

/** Those in template strings too, which may hold code. @type {(text: string) => string[]} */
function namesIn(text) {
    const code = text.replace(COMMENT_OR_STRING, (found) => (found[0] === "`" ? found : " "));
    return code.match(NAME) ?? [];
}

/** None for a call of the solution, whatever it assigns. @type {(piece: Piece, main: Definition) => string[]} */
function namesDefinedIn({ text }, main) {
    // What a function does inside its braces defines nothing until it is called.
    const heading = /^\s*for\b/.test(text) ? text : text.replace(/(\)|=>)\s*\{[^]*\}/, "$1");
    if (namesIn(heading).includes(main.name)) return [];

    const matches = DEFINITIONS.flatMap((pattern) => [...heading.matchAll(pattern)]);
    return matches.flatMap((found) => namesIn(found[1]));
}

/**
 * Says where the code outside `main` is: the part that `main` needs, and the part that can go.
 * @type {(script: Script, main: Definition) => {needed: string, spare: string, neededText: string}}
 */
function codeOutside(script, main) {
    const sides = piecesAround(script, main);
    const needed = neededBy(script, main, sides.flat());
    return {
        needed: placesOf(sides, (piece) => needed.has(piece)),
        spare: placesOf(sides, (piece) => !needed.has(piece)),
        neededText: [...needed].map(({ text }) => text).join("\n"),
    };
}

/** Those above `main`, and those below it. @type {(script: Script, main: Definition) => Piece[][]} */
function piecesAround(script, main) {
    // Anything that was added to the saved text stands before the function.
    const added = script.text.length - script.saved.length;
    const above = linesOf(script.saved.slice(0, main.start - added), 1);
    const [before] = above.splice(-1);
    const lastLine = before.last + main.text.split("\n").length - 1;
    const [after, ...below] = linesOf(script.saved.slice(main.end - added), lastLine);

    const beside = (/** @type {Lines} */ rest) => (rest.text.trim() ? [{ ...rest, sharesLine: true }] : []);
    return [
        [...statements(script, above), ...beside(before)],
        [...beside(after), ...statements(script, below)],
    ];
}

/** Lines that a comment joins count as one. @type {(text: string, firstNumber: number) => Lines[]} */
function linesOf(text, firstNumber) {
    const lines = [];
    let first = firstNumber;
    for (const line of withoutComments(text).split("\n")) {
        const last = first + line.split(BREAK_IN_COMMENT).length - 1;
        lines.push({ text: line, first, last });
        first = last + 1;
    }
    return lines;
}

/** Gathers `lines` until they compile, again and again. @type {(script: Script, lines: Lines[]) => Piece[]} */
function statements(script, lines) {
    const found = [];
    let open;
    for (const { text, first, last } of lines.filter((line) => line.text.trim())) {
        if (!open) {
            open = { text: "", first, last };
            found.push(open);
        }
        open.text += text + "\n";
        open.last = last;
        // No statement ends in a comma, and a long sample would be compiled once for each line.
        if (!text.trimEnd().endsWith(",") && script.compiles(open.text)) open = undefined;
    }
    return found;
}

/**
 * The pieces that define a name which `main` uses, by itself or through other pieces.
 * @type {(script: Script, main: Definition, pieces: Piece[]) => Set<Piece>}
 */
function neededBy(script, main, pieces) {
    /** @type {Map<string, Piece[]>} */
    const definitions = new Map();
    for (const piece of pieces) {
        for (const name of namesDefinedIn(piece, main)) definitions.set(name, [...(definitions.get(name) ?? []), piece]);
    }

    /** @type {Set<Piece>} */
    const needed = new Set();
    // The loop also visits the names that it adds.
    const used = new Set(namesIn(main.text));
    for (const name of used) {
        if (!definitions.has(name) || script.isDeclaredIn(main, name)) continue;
        for (const piece of definitions.get(name) ?? []) {
            needed.add(piece);
            for (const more of namesIn(piece.text)) used.add(more);
        }
    }
    return needed;
}

/**
 * Such as `";" on line 11 and all of lines 12-15`, or empty if no piece is chosen.
 * @type {(sides: Piece[][], isChosen: (piece: Piece) => boolean) => string}
 */
function placesOf(sides, isChosen) {
    /** @type {Piece[]} */
    const runs = [];
    for (const side of sides) {
        for (const [at, piece] of side.entries()) {
            if (!isChosen(piece)) continue;
            const previous = side[at - 1];
            const goesOn = previous && isChosen(previous) && !previous.sharesLine && !piece.sharesLine;
            if (goesOn) runs[runs.length - 1].last = piece.last;
            else runs.push({ ...piece });
        }
    }

    const whole = runs.some(({ sharesLine }) => sharesLine) ? "all of " : "";
    return runs.map((run) => (run.sharesLine ? `${quoted(run)} on ` : whole) + numbers(run)).join(" and ");
}

/** @type {(lines: Lines) => string} */
const numbers = ({ first, last }) => (first === last ? `line ${first}` : `lines ${first}-${last}`);

/** @type {(piece: Piece) => string} */
function quoted({ text }) {
    const code = text.trim();
    return `"${code.length > QUOTED_CHARACTERS ? `${code.slice(0, QUOTED_CHARACTERS)}...` : code}"`;
}

module.exports = { codeOutside };
