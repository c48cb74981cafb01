"""bench/measure.py as a whole, on the `skulk` that SKULK_PROGRAM names and on stand-ins for it."""
import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
PROOF = """echo '{"status": "impossible", "search_seconds": 0.01}'; exit 1"""


class Measure(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(TemporaryDirectory()))
        (self.folder / "halls").mkdir()
        shutil.copy(ROOT / "examples/thesis/simple.json", self.folder / "halls")
        self.skulk = f"real={os.path.abspath(os.environ['SKULK_PROGRAM'])}"

    def stand_in(self, name: str, script: str) -> str:
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)
        return f"{name}=./{name}"

    def measure(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([ROOT / "bench/measure.py", *arguments], cwd=self.folder, capture_output=True, text=True)

    def run_on_halls(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return self.measure("run", *arguments, "--families", "halls", "--timeout", "100", "--results", "runs.jsonl")

    def test_the_tables_and_plot_can_be_remade_from_the_results(self) -> None:
        first = self.run_on_halls(self.skulk, "--plot", "first.svg")
        again = self.measure("show", "runs.jsonl", "--plot", "again.svg")
        self.assertEqual((first.returncode, again.returncode), (0, 0), first.stderr)
        self.assertIn("| halls | real | 1 | 100% | 0.0% | 0.0% |", first.stdout)
        self.assertEqual(first.stdout, again.stdout)
        plot = (self.folder / "first.svg").read_text()
        self.assertEqual(plot, (self.folder / "again.svg").read_text())
        self.assertTrue(ElementTree.fromstring(plot).tag.endswith("svg"))

    def test_a_disagreement_or_a_failure_is_named_and_fails_the_run(self) -> None:
        liar, broken = self.stand_in("liar", PROOF), self.stand_in("broken", "echo no >&2; exit 2")
        done = self.run_on_halls(self.skulk, liar, broken)
        self.assertEqual(done.returncode, 1)
        self.assertIn("simple: liar says impossible, but real has a route", done.stdout)
        self.assertIn("simple: broken failed with exit 2: no", done.stdout)

    def test_only_programs_that_can_certify_are_asked_to(self) -> None:
        new = self.stand_in("new", """case "$*" in
            *--help) echo --certify;;
            *--certify) echo '{"status": "impossible", "search_seconds": 0.03, "certified": true}'; exit 1;;
            *) """ + PROOF + ";; esac")
        done = self.run_on_halls(self.stand_in("old", PROOF), new, "--certify")
        self.assertTrue(done.stdout.endswith(
            "--:|\n| halls | new | 1 | 100% | 3.00 |\n\nNo run failed, and no answers disagree.\n"), done.stdout)

    def test_two_jobs_run_each_program_once_on_each_level(self) -> None:
        self.measure("run", self.stand_in("a", PROOF), self.stand_in("b", PROOF), "--families", "small", "tiles",
                     "--seeds", "4-5", "--jobs", "2", "--results", "runs.jsonl")
        runs = map(json.loads, (self.folder / "runs.jsonl").read_text().splitlines())
        self.assertEqual([(run["level"], run["program"]) for run in runs],
                         [(level, name) for level in ("small-4", "tiles-4", "small-5", "tiles-5") for name in "ab"])

    def test_bad_input_is_refused_in_words(self) -> None:
        (self.folder / "notes.txt").write_text("[]\n")
        for done, words in ((self.measure("show", "notes.txt"), "notes.txt:1: this is not the result of a run"),
                            (self.run_on_halls("./absent"), "./absent is not a program"),
                            (self.run_on_halls(self.skulk, self.skulk), "the same name"),
                            (self.run_on_halls(self.skulk, "--seeds", "9-1"), "the first and the last")):
            self.assertEqual(done.returncode, 2)
            self.assertIn(words, done.stderr)
