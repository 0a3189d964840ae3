// The hosts: what is put around a JavaScript solution to run it. The first four are the sites' own.
// The others take a file in any style, and serve to judge one that its site would refuse.
"use strict";
const fs = require("fs");
const process = require("process");
const vm = require("vm");
const streams = require("./streams.cjs");

/**
 * @typedef {object} Options
 * @property {boolean} [isBuffered] Whether `console.log` may be buffered.
 * @property {(event: string) => void} [tell] Hears what the solution does in a trial.
 * @typedef {(file: string, options: Options) => void} Host
 */

/** @type {(values: unknown[]) => string} */
const joined = (values) => values.map(String).join(" ");

const CODINGAME_GLOBALS = {
    readline: streams.readLine,
    print: (/** @type {unknown[]} */ ...values) => void process.stdout.write(joined(values) + "\n"),
    printErr: console.error,
};

const V8_GLOBALS = {
    gets: () => streams.readLine() ?? "",
    read: streams.readBytes,
    print: CODINGAME_GLOBALS.print,
    write(/** @type {ArrayBuffer | ArrayBufferView} */ data) {
        const view = ArrayBuffer.isView(data) ? data : new DataView(data);
        streams.flush(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
    },
    flush: () => streams.flush(),
    quit: (status = 0) => process.exit(status),
};

/** What solutions for Node use, and V8 alone lacks. */
const NODE_GLOBALS = ["process", "Buffer", "global", "TextDecoder", "TextEncoder"];

/** As the main module, for the sake of `require.main === module`. @type {(file: string) => void} */
function load(file) {
    process.argv[1] = require.resolve(`./${file}`);
    require("module").runMain();
}

/** @type {(file: string, globals: object, options: Options) => void} */
function loadWith(file, globals, { isBuffered }) {
    if (isBuffered) streams.bufferOutput();
    Object.assign(globalThis, globals);
    load(file);
}

/** @type {Host} */
exports.node = (file) => load(file);

/** @type {Host} */
exports.codinGame = (file, options) => loadWith(file, CODINGAME_GLOBALS, options);

/** DMOJ's V8 has a console, but it prints nothing. @type {Host} */
exports.v8 = (file) => {
    streams.bufferOutput();
    const silent = Object.fromEntries(Object.keys(console).map((name) => [name, () => {}]));
    Object.assign(globalThis, V8_GLOBALS, { console: silent });
    for (const name of NODE_GLOBALS) Reflect.deleteProperty(globalThis, name);

    vm.runInThisContext(fs.readFileSync(file, "utf8"), { filename: require.resolve(`./${file}`) });
};

/**
 * Parses `text` where SoftUni pastes it, and throws if it does not fit there. The result gives the
 * pasted value when it is called. The site drops semicolons, but only at the very ends of the text.
 * @type {(text: string, filename?: string) => Function}
 */
exports.pasteAsSoftUni = (text, filename = "") => {
    const body = `let code = { run:\n${text.replace(/^;+|(?<!;);+$/g, "")}\n}; return code;`;
    return vm.compileFunction(body, ["require", "module"], { filename, lineOffset: -1 });
};

/** @type {Host} */
exports.softUni = (file, { tell }) => {
    streams.bufferOutput();
    Object.assign(process, { exit: () => tell?.("exit") });
    const { run } = exports.pasteAsSoftUni(fs.readFileSync(file, "utf8"), require.resolve(`./${file}`))();

    const answer = run(streams.readAllLines());
    if (answer === undefined) return;
    if (typeof answer !== "string" || streams.hasWritten()) tell?.("stray result");
    console.log(answer);
};

/** A script, with the globals of every site. @type {Host} */
exports.anyScript = (file, options) => loadWith(file, { ...V8_GLOBALS, ...CODINGAME_GLOBALS }, options);

/** Drops all that is printed or thrown, until the result is called. @type {() => () => void} */
function silence() {
    const { exit } = process;
    const writeOutput = process.stdout.write;
    const writeError = process.stderr.write;
    const ignore = () => true;

    Object.assign(process, { exit: ignore });
    process.stdout.write = ignore;
    process.stderr.write = ignore;
    process.on("uncaughtException", ignore);
    return () => {
        Object.assign(process, { exit, exitCode: 0 });
        process.stdout.write = writeOutput;
        process.stderr.write = writeError;
        process.off("uncaughtException", ignore);
    };
}

/**
 * Loads a file that hands its solution to `foxenHold`, and then calls that with the lines. While
 * the file loads it is silenced, and its sample calls do nothing.
 * @type {Host}
 */
exports.anyFunction = (file, { tell }) => {
    /** @type {Function | undefined} */
    let solve;
    let isLoading = true;
    /** @type {ProxyHandler<Function>["apply"]} */
    const apply = (...call) => (isLoading ? tell?.("sampled") : Reflect.apply(...call));
    const foxenHold = (/** @type {Function} */ held) => {
        solve = held;
        return new Proxy(held, { apply });
    };

    streams.bufferOutput();
    const endSilence = silence();
    process.once("beforeExit", async () => {
        isLoading = false;
        endSilence();
        if (!solve) return;
        tell?.("defined");
        const answer = await solve(streams.readAllLines());
        if (answer !== undefined) console.log(answer);
    });
    loadWith(file, { foxenHold }, {});
};

/** Runs a script until it first tries to read, and tells what it reads with. @type {Host} */
exports.untilInput = (file, { tell }) => {
    const stopAt = (/** @type {string} */ means) => () => {
        tell?.(means);
        process.exit();
    };

    const isInput = (/** @type {unknown} */ place) => /^(0|\/dev\/stdin|\/.*\/fd\/0)$/.test(String(place));
    /** @type {ProxyHandler<Function>["apply"]} */
    const apply = (call, self, args) =>
        isInput(args[0]) || isInput(args[1]?.fd) ? stopAt("stdin")() : Reflect.apply(call, self, args);
    for (const api of [fs, fs.promises]) {
        for (const [name, call] of Object.entries(api)) {
            if (/^(read|open|createRead)/.test(name)) Reflect.set(api, name, new Proxy(call, { apply }));
        }
    }
    Object.defineProperty(process, "stdin", { get: stopAt("stdin") });

    const readers = { readline: stopAt("readline"), gets: stopAt("gets"), read: stopAt("read") };
    loadWith(file, { ...V8_GLOBALS, ...CODINGAME_GLOBALS, ...readers }, {});
};
