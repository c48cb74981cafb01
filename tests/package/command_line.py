"""Holds the programs on the PATH to the commands, flags, exit codes and JSON keys that a release had."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator


def keys_of(value: object, path: str = "") -> Iterator[str]:
    """Such as `route[].tick:number`. A null has no type."""
    types = {dict: ":object", list: ":array", str: ":string", bool: ":boolean", int: ":number", float: ":number"}
    if path and not path.endswith("[]"):
        yield path
        yield path + types.get(type(value), "")
    if isinstance(value, dict):
        for key, member in value.items():
            yield from keys_of(member, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for item in value:
            yield from keys_of(item, path + "[]")


def run(command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(shlex.split(command), capture_output=True, text=True, check=False)


def broken_promises(promises: Path) -> Iterator[str]:
    listed = json.loads(promises.read_text())
    for command, flags in listed["flags"].items():
        helped = run(f"{command} --help")
        offered = re.findall(r"(?<![\w-])--?[a-z][\w-]*", helped.stdout) if helped.returncode == 0 else []
        yield from (f"{command} has no {flag}" for flag in flags.split() if flag not in offered)
    for case in listed["runs"]:
        ran = run(case["run"])
        if ran.returncode != case["exit"]:
            yield f"{case['run']} exits with {ran.returncode}, not {case['exit']}: {ran.stderr}"
        elif "keys" in case:
            keys = set(keys_of(json.loads(ran.stdout)))
            yield from (f"{case['run']} prints no {key}" for key in case["keys"] if key not in keys)
        if "writes" in case and not Path(case["writes"]).exists():
            yield f"{case['run']} does not write {case['writes']}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(sys.argv[1]).parent, folder, dirs_exist_ok=True)
        os.chdir(folder)
        sys.exit("\n".join(broken_promises(Path(Path(sys.argv[1]).name))) or None)
