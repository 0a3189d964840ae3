"""The chart: a panel for each workload and a row for each program, on one logarithmic axis."""

from html import escape
from math import ceil, floor, log10

from results import Timing, Workload, duration

WIDTH, LEFT, RIGHT = 820, 130, 560
TOP, HEADING, ROW, BOTTOM = 78, 32, 19, 52
FILE_COLUMN, PIPE_COLUMN, MEMORY_COLUMN = 645, 725, 800
COLOURS = {"foxen": "#d9480f", "against": "#1864ab", "yardstick": "#6c757d"}
INK = "#212529"


def text(x: float, y: float, words: str, style: str = "", colour: str = INK) -> str:
    return f'<text x="{x:.0f}" y="{y + 4:.0f}" fill="{colour}" {style}>{escape(words)}</text>'


def dot(x: float, y: float, colour: str, *, is_pipe: bool) -> str:
    radius, fill = (6, "none") if is_pipe else (3.5, colour)
    return f'<circle cx="{x:.1f}" cy="{y}" r="{radius}" fill="{fill}" stroke="{colour}"/>'


def line(x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<path d="M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}" stroke="#e3e6e9"/>'


class Axis:
    def __init__(self, seconds: list[float]) -> None:
        self.decades = range(floor(log10(min(seconds))), ceil(log10(max(seconds))) + 1)

    def x(self, seconds: float) -> float:
        share = (log10(seconds) - self.decades[0]) / (len(self.decades) - 1)
        return LEFT + share * (RIGHT - LEFT)

    def ticks(self) -> list[tuple[float, str]]:
        times = [10.0**decade for decade in self.decades]
        return [(self.x(time), duration(time).replace(".00", "")) for time in times]


def row(axis: Axis, y: float, file: Timing, pipe: Timing) -> list[str]:
    colour = COLOURS[file.role]
    style = 'text-anchor="end"' + (' font-weight="bold"' if file.role == "foxen" else "")
    return [
        text(LEFT - 14, y, file.name, style, colour),
        line(LEFT, y, RIGHT, y),
        dot(axis.x(file.seconds), y, colour, is_pipe=False),
        dot(axis.x(pipe.seconds), y, colour, is_pipe=True),
        text(FILE_COLUMN, y, duration(file.seconds), style, colour),
        text(PIPE_COLUMN, y, duration(pipe.seconds), style, colour),
        text(MEMORY_COLUMN, y, f"{file.peak_mib:.0f} MiB", style, colour),
    ]


def draw(panels: list[tuple[Workload, Workload]]) -> str:
    """Each panel is one workload, from a file and from a pipe."""
    axis = Axis([each.seconds for panel in panels for side in panel for each in side.timings])
    title = "Whole-process time: further left is faster"
    parts = [
        text(16, 22, title, 'font-size="16" font-weight="bold"'),
        text(16, 44, "Blue: what a user would write. Grey: yardsticks, which solve nothing."),
    ]
    for column, label in [(FILE_COLUMN, "file"), (PIPE_COLUMN, "pipe")]:
        parts.append(dot(column - 38, TOP - 8, INK, is_pipe=label == "pipe"))
        parts.append(text(column, TOP - 8, label, 'text-anchor="end"'))
    parts.append(text(MEMORY_COLUMN, TOP - 8, "memory", 'text-anchor="end"'))
    y: float = TOP
    for file, pipe in panels:
        heading = f"{file.title}, {file.megabytes:.3g} MB"
        parts.append(text(16, y + HEADING / 2 - 4, heading, 'font-weight="bold"'))
        y += HEADING
        parts += [line(x, y - 8, x, y + ROW * len(file.timings) - 11) for x, _ in axis.ticks()]
        for pair in sorted(zip(file.timings, pipe.timings, strict=True), key=file_time):
            parts += row(axis, y, *pair)
            y += ROW
    for x, label in axis.ticks():
        parts += [text(x, at, label, 'text-anchor="middle"') for at in (TOP - 8, y + 2)]
    parts.append(text(16, y + 32, panels[0][0].machine, 'font-size="11"', COLOURS["yardstick"]))
    size = f'width="{WIDTH}" height="{y + BOTTOM}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {y + BOTTOM}" '
        f'font-family="sans-serif" font-size="13" role="img">\n<title>{title}</title>\n'
        f'<rect {size} fill="white"/>'
    )
    return "\n".join([head, *parts, "</svg>\n"])


def file_time(pair: tuple[Timing, Timing]) -> float:
    return pair[0].seconds
