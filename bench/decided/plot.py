"""The share of levels decided against time, as SVG: a panel for each family, and a line for each program."""
import io
import math
from itertools import cycle
from pathlib import Path
from typing import Any

from matplotlib import rc_context  # type: ignore[import]
from matplotlib.figure import Figure  # type: ignore[import]

from .results import PLAIN, Results, Run
from .tables import show_share

INK, QUIET, GRID = "#1f2733", "#5a6472", "#dde1e6"
# They differ in dashes too, for readers who cannot tell the colours apart.
LINES: list[dict[str, Any]] = [
    {"color": "#0072b2", "linestyle": "-"}, {"color": "#d55e00", "linestyle": (0, (4, 2))},
    {"color": "#009e73", "linestyle": (0, (1, 1.5))}, {"color": "#9c3f86", "linestyle": (0, (5, 2, 1, 2))}]
STYLE = {"font.size": 10, "text.color": INK, "text.parse_math": False, "xtick.color": QUIET, "ytick.color": QUIET,
         "xtick.labelsize": 9, "ytick.labelsize": 9,
         # The same results then give the same file.
         "svg.hashsalt": "skulk"}
TITLES = {"small": "small buildings", "medium": "medium buildings", "large": "large buildings",
          "yards": "open yards", "tiles": "tile maps", "manors": "two-storey manors"}
PANEL_INCHES = (3.5, 2.4)
HEADER_INCHES = 0.75
MOST_TIME_LABELS = 5
# In percent: the least gap between the labels at the ends of two lines.
LABEL_HEIGHT = 9


def show_decade(seconds: float) -> str:
    return f"{seconds:g} s" if seconds >= 1 else f"{seconds * 1e3:g} ms"


def draw_axes(axes: Any, title: str, earliest: float, timeout: float) -> None:
    axes.set_title(title, loc="left", fontsize=10.5, fontweight="bold", pad=10)
    axes.set_xscale("log")
    decades = [10.0 ** power for power in range(round(math.log10(earliest)), math.floor(math.log10(timeout)) + 1)]
    labelled = decades[::-1][::math.ceil(len(decades) / MOST_TIME_LABELS)]
    axes.set_xticks(decades, [show_decade(decade) if decade in labelled else "" for decade in decades])
    axes.set_yticks(range(0, 101, 25), [f"{share}%" for share in range(0, 101, 25)])
    axes.set(xlim=(earliest, timeout), ylim=(0, 100))
    axes.minorticks_off()
    axes.tick_params(length=0, pad=5)
    axes.grid(color=GRID, clip_on=False)
    axes.spines[:].set_visible(False)


def draw_lines(axes: Any, lines: list[tuple[list[Run], dict[str, Any]]], earliest: float, timeout: float) -> None:
    ends = []
    for runs, style in lines:
        times = sorted(run.seconds for run in runs if run.is_decided)
        shares = [100 * count / len(runs) for count in range(len(times) + 1)]
        axes.step([earliest, *times, timeout], [*shares, shares[-1]], where="post", linewidth=1.8, clip_on=False,
                  zorder=3 if style["linestyle"] == "-" else 4, **style)
        ends.append((shares[-1], show_share(len(times), len(runs)), style["color"]))
    height = math.inf
    for share, label, colour in sorted(ends, reverse=True):
        height = min(share, height - LABEL_HEIGHT)
        axes.annotate(label, (timeout, height), xytext=(4, 0), textcoords="offset points", va="center", fontsize=9,
                      color=colour, fontweight="bold", annotation_clip=False)


def plot_svg(results: Results) -> str:
    plain = [run for run in results.runs if run.mode == PLAIN]
    timeout = plain[0].timeout
    earliest = 10.0 ** math.floor(math.log10(min(timeout / 10, *(run.seconds for run in plain))))
    columns = 2 if len(results.families) in (1, 2, 4) else 3
    rows = math.ceil(len(results.families) / columns)
    width, height = columns * PANEL_INCHES[0], rows * PANEL_INCHES[1] + HEADER_INCHES
    # The last program is the one under test, and gets the solid line.
    styles = dict(zip(reversed(results.programs), cycle(LINES)))
    with rc_context(STYLE):
        figure = Figure(figsize=(width, height))
        keys = {}
        for number, family in enumerate(results.families, 1):
            axes = figure.add_subplot(rows, min(columns, len(results.families)), number)
            lines = [(list(runs.values()), {**styles[program], "label": program}) for program in results.programs
                     if (runs := results.of(family, program))]
            levels = TITLES.get(family, f"levels in {Path(family).name}")
            draw_axes(axes, f"{len(lines[0][0]):,} {levels}", earliest, timeout)
            draw_lines(axes, lines, earliest, timeout)
            keys.update({line.get_label(): line for line in axes.get_lines()})
        figure.tight_layout(rect=(0, 0, 1, 1 - HEADER_INCHES / height), h_pad=2, w_pad=1.5)
        title = f"Share of levels decided, against search time (up to {results.conditions()})"
        figure.text(0.15 / width, 1 - 0.2 / height, title, va="top", fontsize=11.5, fontweight="bold")
        figure.legend(keys.values(), keys, loc="upper left", bbox_to_anchor=(0.15 / width, 1 - 0.52 / height),
                      ncol=len(keys), frameon=False, borderpad=0, borderaxespad=0, handlelength=2.6)
        svg = io.StringIO()
        figure.savefig(svg, format="svg", metadata={"Title": title, "Date": None})
    return svg.getvalue()
