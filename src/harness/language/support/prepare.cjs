// Finds which style a JavaScript solution is in, prints that, and writes start.cjs to run it so.
// A syntax error ends it with status 1. Every line of the solution keeps its number.
"use strict";
const fs = require("fs");
const { blank, codeOnly, statements, syntaxError, withoutComments } = require("./statements.cjs");

/** @typedef {{text: string, code: string}} Statement */
/** @typedef {Statement & {name: string, takesInput: boolean}} Definition */

const NAME = "[\\p{L}\\p{N}_$]+";
const regex = (/** @type {string} */ pattern) => new RegExp(pattern, "u");
const word = (/** @type {string} */ name) =>
    `(?<![\\p{L}\\p{N}_$]|[^.]\\.)${name.replaceAll("$", "\\$")}(?![\\p{L}\\p{N}_$])`;

const FUNCTION = `(?:async\\s*)?(?:function\\b[^(]*\\(|\\([^()]*\\)\\s*=>|${NAME}\\s*=>)`;
const DECLARED = regex(`^(?:async\\s+)?function\\s+(${NAME})`);
const ASSIGNED = regex(`^(?:(?:const|let|var)\\s+)?(${NAME})\\s*=\\s*${FUNCTION}`);
const VARIABLE = regex(`^(?:(?:const|let|var|class)\\s+(${NAME})?|(${NAME})[^=(]*=[^=>])`);
const TAKES_CALLBACK = "\\.\\s*(?:(?:flatM|m)ap|forEach|filter|find\\w*|some|every|reduce\\w*|sort|toSorted)\\s*\\(\\s*";
const READS_STDIN = /process\s*\.\s*(stdin|openStdin)|\/dev\/stdin|read(File)?(Sync)?\s*\(\s*0\b|\bstdin\b[^]*["'](node:)?process["']/;

/** @type {(statement: Statement) => Definition | undefined} */
function definition(statement) {
    const name = (statement.code.match(DECLARED) ?? statement.code.match(ASSIGNED))?.[1];
    const takesInput = !/^[^(>]*\(\s*\)/.test(statement.code);
    return name ? { ...statement, name, takesInput } : undefined;
}

/**
 * The function that the judge would be given: it takes the input, no other calls it, the samples
 * do, and it is the longest.
 * @type {(all: Statement[]) => Definition | undefined}
 */
function mainFunction(all) {
    const functions = all.flatMap((statement) => definition(statement) ?? []).filter((found) => found.takesInput);
    const samples = all.filter((statement) => !definition(statement));
    const rank = (/** @type {Definition} */ { name, code }) => {
        const use = regex(`${word(name)}\\s*\\(|${TAKES_CALLBACK}${word(name)}\\s*[,)]`);
        const calls = (/** @type {Statement} */ other) => use.test(other.code);
        const isHelper = functions.some((other) => other.name !== name && calls(other));
        return (2 * Number(!isHelper) + Number(samples.some(calls))) * 1e9 + code.length;
    };
    return functions.sort((a, b) => rank(b) - rank(a))[0];
}

/** @type {(all: Statement[], main: Definition) => string} */
function withoutSamples(all, main) {
    const sampleNames = [main.name, "console"];
    let isBelow = false;
    const kept = (/** @type {Statement} */ { text, code }) => {
        isBelow ||= text === main.text;
        if (definition({ text, code })) return text;
        const variable = code.match(VARIABLE);
        // A table of functions may print, and is no sample for that.
        const suspects = variable && /=>|\)\s*\{/.test(code) ? [main.name] : sampleNames;
        const isSample = suspects.some((name) => regex(word(name)).test(code));
        if (!isSample && (variable || !isBelow)) return text;
        if (variable?.[1]) sampleNames.push(variable[1]);
        return blank(text).replace(" ", ";");
    };
    return all.map(kept).join("");
}

/**
 * Gives a name to a function that has none, is exported, or is called where it stands.
 * @type {(source: string) => string}
 */
function withPlainFunctions(source) {
    const code = codeOnly(source);
    /** @type {[RegExp, string][]} */
    const edits = [
        [/^[ \t]*export\s*\{[^}]*\}/m, ""],
        [/^[ \t]*export\s+default\s+(?=\w+\s*;?\s*$)|^[ \t]*export\s+(default\s+)?(?=(async\s+)?function\s+\w|const|let|var)/gm, ""],
        [/^[ \t]*(export\s+default\b|module\.exports\s*=(?=\s*(async|function|\(|\w+\s*=>)))/m, "const solution ="],
    ];
    for (const [pattern, text] of edits) source = source.replace(pattern, text);
    const opening = code.match(regex(`^(\\s*(?:"\\s*";?\\s*)?)(\\(\\s*)?(?=${FUNCTION})(?!(async\\s+)?function\\s+\\p{L}\\S*\\s*\\(\\s*\\))`));
    const start = opening?.[1].length;
    if (!opening || (!opening[2] && DECLARED.test(code.slice(start)))) return source;
    const [before, rest] = [source.slice(0, start), source.slice(start)];
    if (!opening[2]) return `${before}const solution = ${rest}`;
    // In `(function ...)([...])`, the call becomes a statement of its own.
    for (const { index } of rest.matchAll(/\)/g)) {
        if (syntaxError(rest.slice(0, index + 1))) continue;
        return `${before}const solution = ${rest.slice(1, index)};${rest.slice(index + 1)}`;
    }
    return source;
}

/** @type {(source: string, start: string, style: string) => void} */
function finish(source, start, style) {
    const error = syntaxError(source, file);
    const isModule = /import|export|await/.test(error?.message ?? "");
    const name = isModule ? "solution.mjs" : "solution.cjs";
    fs.writeFileSync(name, source);
    if (isModule) {
        /** @type {import("child_process").SpawnSyncOptions} */
        const options = { stdio: "inherit" };
        const { status } = require("child_process").spawnSync(process.execPath, ["--check", name], options);
        if (status !== 0) process.exit(1);
    } else if (error) {
        console.error(error.stack?.split("\n    at ")[0]);
        process.exit(1);
    }
    // As the main module, for the sake of `require.main === module`.
    const load = `process.argv[1] = require.resolve("./${name}"); require("module").runMain();`;
    fs.writeFileSync("start.cjs", `${start}\n${load}\n`);
    console.log(style);
}

const file = process.argv[2];
const source = fs.readFileSync(file, "utf8").replace(/^#!.*/, "");
const plain = withPlainFunctions(source);
const reader = codeOnly(source).match(regex(`(${word("readline")}|${word("gets")})\\s*\\(\\s*\\)`))?.[1];
const all = syntaxError(plain) ? [] : statements(plain);
const main = mainFunction(all);
const ownsReader = regex(`function\\s+${reader}\\b|\\b${reader}\\s*=(?!\\s*(this|global))`).test(codeOnly(source));

if (READS_STDIN.test(withoutComments(source)) && (!reader || ownsReader)) {
    finish(source, "", "reading standard input");
} else if (reader && !(ownsReader && main)) {
    finish(source, 'require("./host.cjs").provideReadline();', `calling ${reader}() for each line`);
} else if (main) {
    const call = `\n;require("./host.cjs").callWithLines(${main.name});\n`;
    finish(withoutSamples(all, main) + call, "", `as the function ${main.name}, called with the lines`);
} else {
    finish(source, "", "as a script, though it seems to read no input");
}
