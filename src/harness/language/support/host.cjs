// What CodinGame, DMOJ and SoftUni put around a JavaScript solution.
"use strict";
const fs = require("fs");
const { readSync, writeSync } = fs;

// Input is read a little at a time, so that the solution is not charged for it.
const chunk = Buffer.alloc(1 << 14);
let [buffer, start] = [Buffer.alloc(0), 0];

function readline() {
    let end;
    while ((end = buffer.indexOf(10, start)) < 0) {
        const fresh = chunk.subarray(0, readSync(0, chunk));
        if (fresh.length === 0 && start === buffer.length) return null;
        [buffer, start] = [Buffer.concat([buffer.subarray(start), fresh.length ? fresh : Buffer.from("\n")]), 0];
    }
    const line = buffer.toString("utf8", start, end);
    start = end + 1;
    return line;
}

/** @param {number} wanted */
function read(wanted) {
    // A request for more than there is must not cost a copy of the whole input.
    wanted = Math.min(wanted, fs.fstatSync(0).size || wanted);
    const bytes = new Uint8Array(wanted);
    let filled = buffer.copy(bytes, 0, start);
    start += filled;
    for (let count = 1; count > 0 && filled < wanted; filled += count) count = readSync(0, bytes.subarray(filled));
    return filled < wanted ? bytes.buffer.slice(0, filled) : bytes.buffer;
}

let [pending, isLoading] = ["", false];

/** @param {Uint8Array} bytes */
function flush(bytes = new Uint8Array()) {
    const all = pending ? Buffer.concat([Buffer.from(pending), bytes]) : bytes;
    pending = "";
    for (let done = 0; done < all.length; ) {
        try {
            done += writeSync(1, all, done);
        } catch (error) {
            if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
        }
    }
}

/** Sends `console.log` out in blocks: Node's own would make a system call for each line. */
function bufferOutput() {
    /** @type {(text: string | Uint8Array) => boolean} */
    const write = (text) => {
        if (isLoading) return true;
        if (typeof text !== "string") flush(text);
        else if ((pending += text).length > 1 << 13) flush();
        return true;
    };
    const { format } = require("util");
    console.log = (...values) => void write(format(...values) + "\n");
    process.stdout.write = write;
    process.on("exit", () => flush());
}

/** As the main module, for the sake of `require.main === module`. */
function load(/** @type {string} */ file) {
    process.argv[1] = require.resolve(`./${file}`);
    require("module").runMain();
}

/** @type {(file: string, isBuffered: boolean, overrides?: object) => void} */
exports.runScript = (file, isBuffered, overrides) => {
    if (isBuffered) bufferOutput();
    Object.assign(globalThis, {
        readline,
        gets: () => readline() ?? "",
        read,
        print: (/** @type {unknown[]} */ ...values) => console.log(values.map(String).join(" ")),
        printErr: console.error,
        write: (/** @type {ArrayBuffer | ArrayBufferView} */ data) =>
            flush(ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data)),
        flush: () => flush(),
        quit: (status = 0) => process.exit(status),
        ...overrides,
    });
    load(file);
};

/**
 * Loads a file that hands its solution to `foxenHold`, and then calls that with the lines. While
 * the file loads, its sample calls do nothing, and what it prints or throws is dropped.
 * @type {(file: string, tell?: (event: string) => void) => void}
 */
exports.runFunction = (file, tell = () => {}) => {
    /** @type {Function | undefined} */
    let solve;
    const [{ exit }, { write }, ignore] = [process, process.stderr, () => true];
    const foxenHold = (/** @type {Function} */ held) =>
        new Proxy((solve = held), { apply: (...call) => (isLoading ? tell("sampled") : Reflect.apply(...call)) });
    Object.assign(globalThis, { foxenHold });
    bufferOutput();
    isLoading = true;
    Object.assign(process, { exit: ignore }).on("uncaughtException", ignore).stderr.write = ignore;
    process.once("beforeExit", () => {
        isLoading = false;
        Object.assign(process, { exit, exitCode: 0 }).off("uncaughtException", ignore).stderr.write = write;
        if (!solve) return;
        tell("defined");
        // Equal lines share one string, which keeps a million moves small.
        const seen = new Map();
        const lines = [];
        for (let line; (line = readline()) !== null; ) lines.push(seen.get(line) ?? (seen.set(line, line), line));
        Promise.resolve(solve(lines)).then((answer) => answer === undefined || console.log(answer));
    });
    load(file);
};

/** Runs a script until it first tries to read, and tells how it reads. */
exports.runUntilInput = (/** @type {string} */ file, /** @type {(means: string) => void} */ tell) => {
    const stopAt = (/** @type {string} */ means) => () => (tell(means), process.exit());
    const isInput = (/** @type {unknown} */ place) => /^(0|\/dev\/stdin|\/.*\/fd\/0)$/.test(String(place));
    /** @type {ProxyHandler<Function>["apply"]} */
    const apply = (call, self, args) =>
        isInput(args[0]) || isInput(args[1]?.fd) ? stopAt("reading standard input")() : Reflect.apply(call, self, args);
    for (const api of [fs, fs.promises]) {
        for (const [name, call] of Object.entries(api)) {
            if (/^(read|open|createRead)/.test(name)) Reflect.set(api, name, new Proxy(call, { apply }));
        }
    }
    Object.defineProperty(process, "stdin", { get: stopAt("reading standard input") });
    const lineBy = (/** @type {string} */ name) => stopAt(`calling ${name}() for each line`);
    exports.runScript(file, false, { readline: lineBy("readline"), gets: lineBy("gets"), read: stopAt("calling read()") });
};
