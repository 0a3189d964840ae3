// What CodinGame, DMOJ and SoftUni put around a JavaScript solution.
"use strict";
const fs = require("fs");

/**
 * The lines of standard input, read a little at a time so that the solution is not charged for them.
 * @returns {Generator<string, undefined>}
 */
function* lines() {
    const [buffer, decoder] = [Buffer.alloc(1 << 13), new (require("string_decoder").StringDecoder)()];
    let rest = "";
    for (let count; (count = fs.readSync(0, buffer, 0, buffer.length, null)) > 0; ) {
        const parts = (rest + decoder.write(buffer.subarray(0, count))).split("\n");
        rest = parts.pop() ?? "";
        yield* parts;
    }
    if (rest) yield rest;
}

/** Sends `console.log` out in blocks: Node's own would make a system call for each line. */
function bufferOutput() {
    let pending = "";
    const flush = () => {
        const bytes = Buffer.from(pending);
        pending = "";
        for (let done = 0; done < bytes.length; ) {
            try {
                done += fs.writeSync(1, bytes, done);
            } catch (error) {
                if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
            }
        }
    };
    /** @type {(text: string) => boolean} */
    const write = (text) => {
        pending += text;
        if (pending.length > 1 << 13) flush();
        return true;
    };
    const { format } = require("util");
    console.log = (...values) => void write(format(...values) + "\n");
    process.stdout.write = write;
    process.on("exit", flush);
}

/** Defines the globals through which a script reads and prints. */
exports.provideReadline = () => {
    bufferOutput();
    const input = lines();
    const readline = () => input.next().value ?? null;
    /** @type {(...values: unknown[]) => void} */
    const print = (...values) => console.log(values.map(String).join(" "));
    Object.assign(globalThis, { readline, gets: readline, print, printErr: console.error });
};

/** @param {(lines: string[]) => unknown} solve */
exports.callWithLines = (solve) => {
    bufferOutput();
    // Equal lines share one string, which keeps a million moves small.
    const seen = new Map();
    const all = Array.from(lines(), (line) => seen.get(line) ?? (seen.set(line, line), line));
    Promise.resolve(solve(all)).then((answer) => answer === undefined || console.log(answer));
};
