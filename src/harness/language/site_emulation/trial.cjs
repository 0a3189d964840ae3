// Runs of a solution on the puzzle's samples, and whether two ways to run it come to the same.
"use strict";
const { spawnSync } = require("child_process");
const fs = require("fs");

/** Long enough for a busy machine: only an endless loop waits it out. */
const FIRST_MILLISECONDS = 5_000;
/** Once one trial has not ended, the others are likely to meet the same loop. */
const LATER_MILLISECONDS = 1_000;

let timeout = FIRST_MILLISECONDS;
/** Several steps of a build ask for the same trial. @type {Map<string, Trial>} */
const results = new Map();

/** The name of each, less `.in` or `.out`. The first is the published example. */
const SAMPLES = fs
    .readdirSync(".")
    .flatMap((name) => name.match(/^sample-\d+(?=\.in$)/) ?? [])
    .sort();

/**
 * @typedef {object} Run One way to run a solution.
 * @property {string} host The name of a function in host.cjs.
 * @property {string} file
 * @property {string} text What to save in the file.
 * @property {boolean} [isBuffered]
 *
 * @typedef {object} Trial What came of a run.
 * @property {boolean} failed
 * @property {boolean} ranAway Whether it was stopped for its time, memory or output.
 * @property {boolean} isRight
 * @property {string[]} words What it printed.
 * @property {string} errors
 * @property {string} events What its host told.
 */

/** @type {(text: string) => string[]} */
const wordsOf = (text) => text.trim().split(/\s+/);

/** @type {(sample?: string) => string[]} */
const expectedWords = (sample = SAMPLES[0]) => wordsOf(fs.readFileSync(`${sample}.out`, "utf8"));

/** Saves the solution, and a start.cjs that runs it. @type {(run: Run, isTrial?: boolean) => void} */
function install({ host, file, text, isBuffered = false }, isTrial = false) {
    const tell = isTrial ? `(event) => require("fs").writeSync(3, event)` : "undefined";
    const options = `{ isBuffered: ${isBuffered}, tell: ${tell} }`;
    fs.writeFileSync(file, text);
    fs.writeFileSync("start.cjs", `require("./host.cjs").${host}("${file}", ${options});\n`);
}

/** @type {(run: Run, options?: {sample?: string, env?: object}) => Trial} */
function trial(run, { sample = SAMPLES[0], env = {} } = {}) {
    const key = JSON.stringify([run.host, run.file, run.text, Boolean(run.isBuffered), sample, env]);
    const result = results.get(key) ?? runOnSample(run, sample, env);
    results.set(key, result);
    return result;
}

/** @type {(run: Run, sample: string, env: object) => Trial} */
function runOnSample(run, sample, env) {
    install(run, true);
    const input = fs.openSync(`${sample}.in`, "r");
    const { status, output } = spawnSync(process.execPath, ["--max-old-space-size=512", "start.cjs"], {
        stdio: [input, "pipe", "pipe", "pipe"],
        env: { ...process.env, ...env },
        timeout,
        killSignal: "SIGKILL",
        encoding: "utf8",
    });
    fs.closeSync(input);
    if (status === null) timeout = LATER_MILLISECONDS;

    const words = wordsOf(output[1] ?? "");
    return {
        failed: status !== 0,
        ranAway: status === null,
        isRight: status === 0 && words.join(" ") === expectedWords(sample).join(" "),
        words,
        errors: output[2] ?? "",
        events: output[3] ?? "",
    };
}

/** Such as `TypeError: x is not a function`, or else empty. @type {(trial: Trial) => string} */
const errorOf = ({ failed, errors }) => (failed && errors.match(/^\w*Error\b.*/m)?.[0]) || "";

/** What went wrong, in words that follow "it". @type {(failure: Trial) => string} */
function outcomeOf(failure) {
    const error = errorOf(failure);
    return error ? `fails with "${error}"` : "gives another answer";
}

/** Holds other runs of a solution to one that takes it as its author meant it. */
class Comparison {
    /** @type {Map<string, Trial>} */
    #intended = new Map();

    /** @param {Run} intended */
    constructor(intended) {
        for (const sample of SAMPLES) {
            const result = trial(intended, { sample });
            if (result.ranAway) break;
            this.#intended.set(sample, result);
        }
    }

    /** Whether the solution ended on any sample. Without that, no run can be told from another. */
    get isPossible() {
        return this.#intended.size > 0;
    }

    /**
     * The first trial of `run` that is wrong, and not in the same way as the intended run.
     * @type {(run: Run) => Trial | undefined}
     */
    mismatch(run) {
        const gist = (/** @type {Trial} */ it) => JSON.stringify([it.failed, it.words, errorOf(it)]);
        for (const [sample, intended] of this.#intended) {
            const result = trial(run, { sample });
            if (!result.isRight && gist(result) !== gist(intended)) return result;
        }
        return undefined;
    }
}

module.exports = { Comparison, errorOf, expectedWords, install, outcomeOf, trial };
