"""The figures and faults that are worked out from raw results."""
import unittest
from dataclasses import replace
from typing import Any

from decided.faults import faults_of
from decided.results import CERTIFY, FASTEST, PLAIN, Results, Run
from decided.tables import certificates_table, quality_table, show_share, speed_table, verdicts_table


def run(program: str, level: str, status: str, seconds: float, **others: Any) -> Run:
    return replace(Run(program, "small", level, PLAIN, 1, 1, status, seconds), **others)


def rows_of(table: str) -> list[list[str]]:
    return [line.strip("| ").split(" | ")[1:] for line in table.splitlines() if line.startswith("| small")]


class Tables(unittest.TestCase):
    def test_giving_up_early_or_answering_late_is_undecided_and_not_quick(self) -> None:
        results = Results([run("new", "a", "solved", 0.001, peak_bytes=7_000_000), run("new", "b", "impossible", 0.025),
                           run("new", "c", "undecided", 0.001, no_route_with_margin=0.1), run("new", "d", "solved", 4),
                           run("new", "e", "undecided", 0.5, no_route_with_margin=0.2)])
        self.assertEqual(rows_of(verdicts_table(results)),
                         [["new", "5", "20.0%", "20.0%", "60.0%", "1 of 3", "158 ms", "1000 ms", "7 MB"]])

    def test_the_speed_up_is_on_the_levels_that_the_first_program_decides(self) -> None:
        results = Results([run("old", "a", "solved", 0.8), run("new", "a", "solved", 0.1),
                           run("old", "b", "impossible", 0.5), run("new", "b", "undecided", 0.1),
                           run("old", "c", "undecided", 1), run("new", "c", "solved", 0.001)])
        self.assertEqual(rows_of(speed_table(results)), [["new", "2", "2.00", "8.00", "0.50", "1"]])

    def test_a_proof_that_is_not_certified_costs_the_whole_timeout(self) -> None:
        results = Results([run("new", "a", "impossible", 0.1), run("new", "b", "impossible", 0.1),
                           run("new", "a", "impossible", 0.4, mode=CERTIFY, certified=True),
                           run("new", "b", "impossible", 0.2, mode=CERTIFY)])
        self.assertEqual(rows_of(certificates_table(results)), [["new", "2", "50.0%", "7.00"]])

    def test_a_first_route_is_compared_with_the_best_of_any_program(self) -> None:
        results = Results([run("old", "a", "solved", 0.1, arrival=30), run("new", "a", "solved", 0.1, arrival=22),
                           run("old", "a", "solved", 1.01, mode=FASTEST, arrival=25, lower_bound=19.5),
                           run("new", "a", "solved", 1.01, mode=FASTEST, arrival=20, lower_bound=19.5)])
        self.assertEqual(rows_of(quality_table(results)), [["old", "1", "0.0%", "1.50"], ["new", "1", "100%", "1.10"]])

    def test_only_a_clean_sheet_reads_as_all(self) -> None:
        self.assertEqual([show_share(9999, 10000), show_share(3, 3)], ["99.9%", "100%"])

    def test_a_route_contradicts_a_late_proof_and_a_higher_bound_but_not_undecided(self) -> None:
        results = Results([run("old", "a", "solved", 0.1, arrival=9), run("new", "a", "impossible", 2),
                           run("old", "b", "solved", 0.1, arrival=9), run("new", "b", "undecided", 1),
                           run("old", "c", "solved", 0.1, arrival=9),
                           run("new", "c", "solved", 1, mode=FASTEST, arrival=10, lower_bound=9.1)])
        self.assertEqual(faults_of(results), ["a: new says impossible, but old has a route",
                                              "c: new --fastest has a lower bound of 9.1 s, but old arrives at 9 s"])
