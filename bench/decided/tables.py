"""The results as Markdown tables."""
from collections.abc import Callable, Iterable
from statistics import geometric_mean, median

from .results import CERTIFY, FASTEST, LEAST_SECONDS, Results

CLOSE_CALL_METRES = 0.1
NEAR_BOUND = 1.03
NOTHING = "–"


def show_share(count: int, total: int) -> str:
    # Only a clean sheet reads as 100%.
    return NOTHING if total == 0 else "100%" if count == total else f"{min(100 * count / total, 99.9):.1f}%"


def show_time(seconds: float) -> str:
    return f"{seconds * 1e3:.0f} ms" if seconds >= 0.09995 else f"{seconds * 1e3:#.3g} ms"


def show_ratio(average: Callable[[Iterable[float]], float], ratios: list[float]) -> str:
    return f"{average(ratios):.2f}" if ratios else NOTHING


def table(results: Results, title: str, columns: list[str], cells_of: Callable[[str, str], list[str]]) -> str:
    """A row for each family and program that has any cells."""
    rows = [[family, program, *cells] for family in results.families for program in results.programs
            if results.of(family, program) and (cells := cells_of(family, program))]
    if not rows:
        return ""
    lines = [f"| {' | '.join(row)} |" for row in (["family", "program", *columns], *rows)]
    return "\n".join([f"### {title}", "", lines[0], "|---|---|" + "--:|" * len(columns), *lines[1:], "", ""])


def verdicts_table(results: Results) -> str:
    def cells_of(family: str, program: str) -> list[str]:
        runs = list(results.of(family, program).values())
        outcomes, seconds = [run.outcome for run in runs], [run.seconds for run in runs]
        margins = [run.no_route_with_margin for run in runs if not run.is_decided]
        close_calls = sum(margin is not None and margin <= CLOSE_CALL_METRES for margin in margins)
        peak = max(run.peak_bytes for run in results.runs if (run.family, run.program) == (family, program))
        return [str(len(runs)),
                *(show_share(outcomes.count(outcome), len(runs)) for outcome in ("solved", "impossible", "undecided")),
                f"{close_calls} of {len(margins)}" if margins else NOTHING,
                show_time(geometric_mean(seconds)), show_time(median(seconds)), f"{peak / 1e6:.0f} MB"]

    columns = ["levels", "solved", "impossible", "undecided", "close calls", "geometric mean", "median", "peak memory"]
    return table(results, f"Verdicts in {results.conditions()}", columns, cells_of)


def speed_table(results: Results) -> str:
    first = results.programs[0]

    def cells_of(family: str, program: str) -> list[str]:
        runs = results.of(family, program)
        pairs = [(base, runs[level]) for level, base in results.of(family, first).items()
                 if base.is_decided and level in runs]
        if program == first or not pairs:
            return []
        speed_ups = [show_ratio(geometric_mean, [base.seconds / run.seconds for base, run in pairs
                                                 if base.status in verdicts])
                     for verdicts in (("solved", "impossible"), ("solved",), ("impossible",))]
        return [str(len(pairs)), *speed_ups, str(sum(not run.is_decided for _, run in pairs))]

    columns = ["levels", "speed-up", "on routes", "on proofs", "left undecided"]
    return table(results, f"Beside {first}, on the levels that it decides", columns, cells_of)


def certificates_table(results: Results) -> str:
    def cells_of(family: str, program: str) -> list[str]:
        plain, checked = results.of(family, program), results.of(family, program, CERTIFY)
        if not checked:
            return []
        costs = [max(run.search_seconds, LEAST_SECONDS if run.certified else run.timeout) / plain[level].seconds
                 for level, run in checked.items()]
        certified = sum(run.certified for run in checked.values())
        return [str(len(checked)), show_share(certified, len(checked)), show_ratio(median, costs)]

    return table(results, "Proofs with --certify", ["proofs", "certified", "median cost in solves"], cells_of)


def quality_table(results: Results) -> str:
    best = {level: min(arrivals) for level, runs in results.by_level().items()
            if (arrivals := [run.arrival for run in runs if run.arrival is not None])}

    def cells_of(family: str, program: str) -> list[str]:
        plain, fastest = results.of(family, program), results.of(family, program, FASTEST)
        if not fastest:
            return []
        near = sum(run.arrival is not None and run.lower_bound is not None
                   and run.arrival <= NEAR_BOUND * run.lower_bound for run in fastest.values())
        detours = [arrival / best[family, level] for level in fastest
                   if (arrival := plain[level].arrival) is not None and best[family, level] > 0]
        return [str(len(fastest)), show_share(near, len(fastest)), show_ratio(median, detours)]

    columns = ["solvable", "--fastest within 3% of its bound", "first route over best, median"]
    return table(results, f"Routes in {results.conditions()}", columns, cells_of)


def tables_of(results: Results) -> str:
    return verdicts_table(results) + speed_table(results) + certificates_table(results) + quality_table(results)
