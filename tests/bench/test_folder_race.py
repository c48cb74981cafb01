"""The race on a folder. SKULK_THESIS names the program, which stops if any contestant makes an illegal route."""
import json
import os
import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

CORRIDOR = {"skulk": 1, "floor": [{"rect": [0, 0, 20, 2]}], "player": {"start": [1, 1]}, "goal": {"at": [19, 1]}}


class FolderRace(unittest.TestCase):
    def race(self, **levels: dict[str, Any]) -> tuple[dict[str, dict[str, str]], str]:
        """The table's cells by level and column, and the whole output."""
        with TemporaryDirectory() as folder:
            for name, changes in levels.items():
                Path(folder, f"{name}.json").write_text(json.dumps({**CORRIDOR, **changes}))
            output = subprocess.run([os.environ["SKULK_THESIS"], "--folder", folder, "--seeds", "1", "--cap", "2"],
                                    stdout=subprocess.PIPE, text=True, check=True).stdout
        columns, *rows = (line[2:-2].split(" | ") for line in output.splitlines() if line.startswith("| "))
        return {row[0]: dict(zip(columns, row)) for row in rows}, output

    def test_impossible_levels_are_left_out_and_counted(self) -> None:
        rows, output = self.race(open={}, shut={"walls": [{"rect": [9, 0, 10, 2]}]})
        self.assertEqual(list(rows), ["open"])
        self.assertIn("Left out: 1 impossible, and 0", output)

    def test_st_rrt_gets_past_objectives_and_alarms_and_its_column_says_when_it_is_told(self) -> None:
        rows, _ = self.race(plain={}, loot={"objectives": [{"id": "safe", "at": [10, 1], "hold": 2}]},
                            alarm={"alarms": [{"id": "plate", "at": [5, 1], "radius": 1.5}]})
        if "ST-RRT*" not in rows["plain"]:
            self.skipTest("this was built without OMPL")
        self.assertNotIn("–", [row["ST-RRT*"] for row in rows.values()])
        self.assertNotIn("told", rows["plain"]["step"])
        self.assertIn("told", rows["loot"]["step"])
