"""The saved results of `foxen bench --json`, as far as the report needs them."""

import json
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "data" / "results"
FORMAT_VERSION = 4
# By a command's first word, or by its script.
NAMES = {"plain-rust": "Rust", "plain-cpp": "C++", "python3": "Python", "gawk": "awk"}
ENGINES = {"ball_duckdb.py": "DuckDB", "ball_polars.py": "Polars"}
YARDSTICKS = {"dd": "dd", "wc": "wc -l", "sort": "sort"}


@dataclass(frozen=True)
class Timing:
    program: str
    role: str
    seconds: float
    peak_mib: float
    # foxen's time over this one's: the median, and the ends of its interval.
    ratio: tuple[float, float, float]

    @property
    def name(self) -> str:
        if self.program in NAMES:
            return f"plain {NAMES[self.program]}"
        return (ENGINES | YARDSTICKS).get(self.program, self.program)


@dataclass(frozen=True)
class Workload:
    title: str
    megabytes: float
    machine: str
    # foxen's comes first.
    timings: list[Timing]


def load(name: str) -> Workload:
    record = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    if record["format_version"] != FORMAT_VERSION or record["unit"] != "seconds":
        raise SystemExit(f"{name}.json: expected timings in format {FORMAT_VERSION}")
    machine = "{cpu}, {cores} cores, {system}".format(**record["machine"])
    [workload] = record["workloads"]
    timings = []
    for command in workload["commands"]:
        if command["outcome"] != "ok":
            raise SystemExit(f"{name}.json: {command['command']!r} has no time")
        ratio = command.get("ratio") or {"median": 1.0, "low": 1.0, "high": 1.0}
        words = command["command"].split()
        timing = Timing(
            program=words[-1] if words[-1] in ENGINES else words[0],
            role=command["role"],
            seconds=command["median"],
            peak_mib=command["peak_bytes"] / 2**20,
            ratio=(ratio["median"], ratio["low"], ratio["high"]),
        )
        timings.append(timing)
    title = f"{workload['puzzle']} {workload['shape']}, {power(workload['lines'])} lines"
    host = f"{machine}, {record['toolchain']}"
    return Workload(title, workload["input_bytes"] / 1e6, host, timings)


def shapes() -> list[str]:
    """The names of the results that are for one shape each, in the order of `foxen gen`."""
    rows = (ROOT / "data" / "answers.txt").read_text(encoding="utf-8").splitlines()
    names = dict.fromkeys("-".join(row.split()[:2]) for row in rows)
    return [name for name in names if (FOLDER / f"{name}.json").exists()]


def power(count: int) -> str:
    exponent = len(str(count)) - 1
    return f"10^{exponent}" if exponent > 2 and count == 10**exponent else str(count)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1e3:.3g} ms"
