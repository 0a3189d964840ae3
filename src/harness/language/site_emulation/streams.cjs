// Standard input and output for the hosts, read and written in blocks.
"use strict";
// By name, since one host takes these two globals away.
const { Buffer } = require("buffer");
const process = require("process");
const { fstatSync, readSync, writeSync } = require("fs");

/** Input is read a little at a time, so that the solution is not charged for its memory. */
const READ_BYTES = 1 << 14;
/** Output waits until it has this many characters. */
const WRITE_CHARACTERS = 1 << 13;
const LINE_FEED = 10;

const chunk = Buffer.alloc(READ_BYTES);
let input = Buffer.alloc(0);
let start = 0;
let pending = "";
let hasWritten = false;

/** @returns {string | null} The next line, or null after the last. */
function readLine() {
    let end;
    while ((end = input.indexOf(LINE_FEED, start)) < 0) {
        const count = readSync(0, chunk);
        if (count === 0 && start === input.length) return null;
        const fresh = count === 0 ? Buffer.from("\n") : chunk.subarray(0, count);
        input = Buffer.concat([input.subarray(start), fresh]);
        start = 0;
    }

    const line = input.toString("utf8", start, end);
    start = end + 1;
    return line;
}

/** @returns {string[]} */
function readAllLines() {
    // Equal lines share one string, which keeps a million moves small.
    const seen = new Map();
    const lines = [];
    for (let line; (line = readLine()) !== null; ) {
        if (!seen.has(line)) seen.set(line, line);
        lines.push(seen.get(line));
    }
    return lines;
}

/** @type {(wanted: number) => ArrayBuffer} */
function readBytes(wanted) {
    // A request for more than there is must not cost a copy of the whole input.
    const bytes = new Uint8Array(Math.min(wanted, fstatSync(0).size || wanted));
    let filled = input.copy(bytes, 0, start);
    start += filled;

    while (filled < bytes.length) {
        const count = readSync(0, bytes.subarray(filled));
        if (count === 0) return bytes.buffer.slice(0, filled);
        filled += count;
    }
    return bytes.buffer;
}

/** Writes the text that waits, and then `bytes`. @type {(bytes?: Uint8Array) => void} */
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

/** @type {(data: string | Uint8Array) => boolean} */
function write(data) {
    hasWritten = true;
    if (typeof data !== "string") {
        flush(data);
    } else {
        pending += data;
        if (pending.length > WRITE_CHARACTERS) flush();
    }
    return true;
}

/** Sends `console.log` out in blocks: Node's own would make a system call for each line. */
function bufferOutput() {
    const { format } = require("util");
    process.stdout.write = write;
    console.log = (...values) => void process.stdout.write(format(...values) + "\n");
    process.on("exit", () => flush());
}

module.exports = { readLine, readAllLines, readBytes, flush, bufferOutput, hasWritten: () => hasWritten };
