#!/usr/bin/env python3
"""Writes the figures in data/results into the docs, and draws their chart."""

import argparse
import re
from collections.abc import Callable
from html import escape

import chart
from results import FOLDER, ROOT, Workload, duration, load, shapes

PAGES = ["README.md", "docs/performance.md", "docs/submission.md"]
CHART = "docs/performance.svg"
SECTION = re.compile(r"(<!-- report: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
HEADLINE = ["fox-random", "ball-random", "quest-mixed", "quest-prefix"]


def table(heading: list[str], rows: list[list[str]]) -> str:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(escape(cell).replace("|", r"\|") for cell in cells) + " |\n"

    return line(heading) + "|---" * len(heading) + "|\n" + "".join(map(line, rows))


def panels() -> list[tuple[Workload, Workload]]:
    puzzles = ["fox", "ball", "quest"]
    return [(load(f"plain-{name}-file"), load(f"plain-{name}-pipe")) for name in puzzles]


def machine() -> str:
    return f"Measured on {escape(load(HEADLINE[0]).machine)}.\n"


def figures(names: list[str], *, has_intervals: bool) -> str:
    rows = []
    for workload in map(load, names):
        foxen, yardstick = workload.timings
        median, low, high = yardstick.ratio
        interval = f" [{low:.2f}, {high:.2f}]" if has_intervals else ""
        beside = f"{median:.2f}{interval} times as long as `{yardstick.name}`"
        size, memory = f"{workload.megabytes:.0f} MB", f"{foxen.peak_mib:.0f} MiB"
        rows.append([workload.title, size, duration(foxen.seconds), memory, beside])
    return table(["Input", "Size", "Time", "Memory", "For comparison, foxen takes"], rows)


def huge() -> str:
    workload = load("huge-ball")
    rows = []
    for timing in sorted(workload.timings, key=lambda timing: timing.seconds):
        name = timing.name + (", which solves nothing" if timing.role == "yardstick" else "")
        rows.append([name, duration(timing.seconds), f"{timing.peak_mib:,.0f} MiB"])
    return table([f"{workload.title}, {workload.megabytes:.0f} MB", "Time", "Memory"], rows)


def headline() -> str:
    return figures(HEADLINE, has_intervals=False)


def every_shape() -> str:
    return figures(shapes(), has_intervals=True)


def section(name: str) -> str:
    """A table by its function's name, or else a script's saved output by its file's."""
    tables: list[Callable[[], str]] = [machine, huge, headline, every_shape]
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
