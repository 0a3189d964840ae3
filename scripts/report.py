#!/usr/bin/env python3
"""Writes the figures in data/results into the docs, and draws their chart."""

import argparse
import re
from collections.abc import Callable
from html import escape

import chart
from results import FOLDER, ROOT, Workload, duration, load

PAGES = ["README.md", "docs/performance.md", "docs/submission.md"]
CHART = "docs/performance.svg"
SECTION = re.compile(r"(<!-- report: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)

# The result, the program beside foxen, how the table words it, and the greatest ratio aimed at.
TARGETS = [
    ("fox-huge", "wc", "`wc -l`", 2),
    ("fox-huge", "plain-rust", "a plain bstr loop", 1 / 6),
    ("fox-copy", "dd", "`dd bs=128k`, file to file", 1.3),
    ("fox-crlf", "foxen", "foxen on `random`", 1.3),
    ("ball-random", "sort", "`sort`", 0.15),
    ("quest-file", "sort", "`sort`", 2),
    ("quest-sorts", "sort", "`sort`", 2),
    ("quest-repeats", "sort", "`sort`", 1.25),
    ("quest-few", "sort", "`sort`", 1.25),
    ("quest-front", "sort", "`sort`", 1.25),
    ("start", "empty", "an empty program with mimalloc", 1.5),
]


def table(heading: list[str], rows: list[list[str]]) -> str:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(escape(cell).replace("|", r"\|") for cell in cells) + " |\n"

    return line(heading) + "|---" * len(heading) + "|\n" + "".join(map(line, rows))


def panels() -> list[tuple[Workload, Workload]]:
    names = ["fox", "ball", "quest", "quest-short"]
    return [(load(f"{name}-file")[0], load(f"{name}-pipe")[0]) for name in names]


def machine() -> str:
    return f"Measured on {escape(load('fox-huge')[0].machine)}.\n"


def headline() -> str:
    rows = []
    for name, program in [("fox-huge", "wc"), ("ball-random", "sort"), ("quest-file", "sort")]:
        [workload] = load(name)
        foxen, other = workload.timings[0], workload.beside(program)
        work = f"{workload.title}, {workload.megabytes:.0f} MB"
        beside = f"{other.ratio[0]:.2f} of the time of `{other.name}`"
        rows.append([work, duration(foxen.seconds), f"{foxen.peak_mib:.0f} MiB", beside])
    return table(["Input", "Time", "Memory", "Yardstick"], rows)


def rate(mb_per_second: float) -> str:
    return f"{mb_per_second:.0f}" if mb_per_second >= 10 else f"{mb_per_second:.2g}"


def comparison() -> str:
    rows = []
    for file, pipe in panels():
        for at, (timing, piped) in enumerate(zip(file.timings, pipe.timings, strict=True)):
            rows.append(
                [
                    "" if at else file.title,
                    timing.name,
                    duration(timing.seconds),
                    rate(file.megabytes / timing.seconds),
                    duration(piped.seconds),
                    f"{timing.peak_mib:.0f}",
                ]
            )
    return table(["Input", "Program", "From a file", "MB/s", "From a pipe", "Peak MiB"], rows)


def judged(ratio: tuple[float, float, float], most: float) -> list[str]:
    verdict = "" if ratio[0] <= most else ": missed"
    return ["{:.3f} [{:.3f}, {:.3f}]".format(*ratio), f"{most:.3g}{verdict}"]


def targets() -> str:
    rows = []
    for name, program, wording, most in TARGETS:
        for workload in load(name):
            time = duration(workload.timings[0].seconds)
            ratio = workload.beside(program).ratio
            rows.append([workload.title, time, wording, *judged(ratio, most)])
    return table(["Input", "foxen", "Beside", "Ratio [99%]", "At most"], rows)


def bundles() -> str:
    rows = []
    for workload in load("bundles"):
        bundle = workload.beside(f"bundle-{workload.puzzle}")
        median, low, high = (1 / end for end in bundle.ratio)
        rows.append([workload.title, duration(bundle.seconds), *judged((median, high, low), 1.3)])
    return table(["Input", "Bundle", "Over the command on one core [99%]", "At most"], rows)


def section(name: str) -> str:
    """A table by its function's name, or else a script's saved output by its file's."""
    tables: list[Callable[[], str]] = [machine, headline, comparison, targets, bundles]
    for make in tables:
        if make.__name__ == name:
            return make()
    return f"```text\n{(FOLDER / f'{name}.txt').read_text(encoding='utf-8')}```\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a page is out of date")
    is_check = parser.parse_args().check

    contents = {CHART: chart.draw(panels())}
    for page in PAGES:
        old = (ROOT / page).read_text(encoding="utf-8")
        contents[page] = SECTION.sub(lambda found: found[1] + section(found[2]) + found[3], old)
    for name, content in contents.items():
        if not is_check:
            (ROOT / name).write_text(content, encoding="utf-8")
        elif (ROOT / name).read_text(encoding="utf-8") != content:
            raise SystemExit(f"{name} is out of date; run scripts/report.py")


if __name__ == "__main__":
    main()
