"""The level generators. SKULK_PROGRAM names the `skulk` that loads their levels."""
import hashlib
import json
import os
import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from families import FAMILIES, level_text, write_level
from families.buildings import ROOMS

ROOT = Path(__file__).resolve().parents[2]
ORIGINAL = ROOT.parent / "shared/buildings.py"


class Families(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(TemporaryDirectory()))

    def test_the_command_writes_a_file_for_each_seed(self) -> None:
        subprocess.run([ROOT / "bench/generate.py", self.folder / "new", "yards", "7", "2"], check=True)
        self.assertEqual({file.name: file.read_text() for file in (self.folder / "new").iterdir()},
                         {"yards-7.json": level_text("yards", 7), "yards-8.json": level_text("yards", 8)})

    @unittest.skipUnless(ORIGINAL.exists(), "there is no ../shared")
    def test_buildings_match_the_original_generator(self) -> None:
        for size in ROOMS:
            subprocess.run([sys.executable, ORIGINAL, self.folder, size, "0", "100"], check=True)
            for seed in range(100):
                self.assertEqual(level_text(size, seed).encode(), (self.folder / f"{size}-{seed}.json").read_bytes())

    def test_a_seed_keeps_its_level(self) -> None:
        """Figures can be compared between releases only while this holds."""
        digests = {family: hashlib.sha256("".join(level_text(family, seed) for seed in range(20)).encode()).hexdigest()
                   for family in FAMILIES}
        self.assertEqual({family: digest[:8] for family, digest in digests.items()},
                         {"small": "b5cd2002", "medium": "005aee64", "large": "727938ac",
                          "yards": "872202b6", "tiles": "31a579a1", "manors": "0999af06",
                          "infiltrations": "1e4dc249"})

    def test_every_level_loads_and_nobody_is_seen_at_the_start_of_a_yard_or_tile_map(self) -> None:
        route = self.folder / "route.json"
        for family in FAMILIES:
            for seed in range(30):
                level = write_level(self.folder, family, seed)
                start = json.loads(level.read_text())["player"]["start"]
                route.write_text(json.dumps({"route": [{"tick": 0, "at": start}]}))
                verdict = subprocess.run([os.environ["SKULK_PROGRAM"], "verify", level, route, "--json"],
                                         capture_output=True, text=True)
                with self.subTest(level.name):
                    self.assertEqual((verdict.returncode, verdict.stderr), (1, ""))
                    if family in ("yards", "tiles"):
                        self.assertIsNone(json.loads(verdict.stdout).get("guard"))
