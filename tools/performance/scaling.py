#!/usr/bin/env python3
"""Measures how time and memory grow with ten times the ticks, the scenarios and the states.

Prints a Markdown table. Time is the processor's, the least of several runs. Needs GNU time.
"""

import argparse
import json
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

LYRA = Path(__file__).resolve().parents[2] / "scenarios" / "lyra"
RUN_AND_TURN = [
    {"at": 0.5, "move": [1, 0]},
    {"at": 3, "move": [-1, 0]},
    {"at": 5, "move": [0, 0]},
]


def write(path: Path, content: dict[str, Any]) -> None:
    path.write_text(json.dumps(content, indent=1))


def lyra_scenario(laps: int) -> dict[str, Any]:
    return {"graph": "lyra.graph.yaml", "duration": 10, "repeat": laps, "timeline": RUN_AND_TURN}


def copy_lyra(folder: Path) -> None:
    for path in [*LYRA.glob("*.graph.yaml"), *LYRA.glob("*.glb")]:
        shutil.copy(path, folder)


def with_ticks(folder: Path, ticks: int) -> None:
    copy_lyra(folder)
    write(folder / "first.yaml", lyra_scenario(ticks // 600))


def with_scenarios(folder: Path, count: int) -> None:
    copy_lyra(folder)
    for index in range(count):
        write(folder / f"{index}.yaml", lyra_scenario(1))


def with_states(folder: Path, count: int) -> None:
    """A ring that plays for a minute whatever its size, so that only loading should grow."""
    machine = {
        "states": {f"S{i}": {"clip": "step"} for i in range(count)},
        "transitions": [
            {"from": f"S{i}", "to": f"S{(i + 1) % count}", "auto": True} for i in range(count)
        ],
    }
    graph = {"clips": {"step": {"length": 0.7}}, "root": {"machine": machine}}
    write(folder / "ring.graph.yaml", graph)
    write(folder / "first.yaml", {"graph": "ring.graph.yaml", "duration": 60})


def seconds_used_by_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(program: Path, suite: Path, command: str) -> tuple[float, float]:
    """Seconds, and the peak of resident memory in MB."""
    if command.startswith("approve"):
        shutil.rmtree(suite / "golden", ignore_errors=True)
    # A child of this interpreter would inherit its peak of memory.
    timed = ["time", "--format=%M", "--output=peak", str(program), *command.split()]
    start = seconds_used_by_children()
    subprocess.run(timed, cwd=suite, stdout=subprocess.DEVNULL, check=True)
    return seconds_used_by_children() - start, int((suite / "peak").read_text()) * 1024 / 1e6


Maker = Callable[[Path, int], None]
APPROVE_AND_RUN = ["approve --all", "run"]
SUBJECTS: list[tuple[str, Maker, int, list[str]]] = [
    ("ticks", with_ticks, 21_600, [*APPROVE_AND_RUN, "trace first --format jsonl"]),
    ("scenarios", with_scenarios, 100, APPROVE_AND_RUN),
    ("states", with_states, 1_000, APPROVE_AND_RUN),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the gaitkeeper program")
    parser.add_argument("--runs", type=int, default=3, help="how often to run each command")
    arguments = parser.parse_args()
    program = arguments.program.resolve()

    print("| Size | Command | Seconds | Peak MB |\n|---|---|---|---|")
    for subject, make, size, commands in SUBJECTS:
        with tempfile.TemporaryDirectory() as name:
            suites = [Path(name) / "small", Path(name) / "large"]
            for suite, count in zip(suites, (size, size * 10)):
                (suite / "scenarios").mkdir(parents=True)
                make(suite / "scenarios", count)
            for command in commands:
                small, large = (
                    min(measure(program, suite, command) for _ in range(arguments.runs))
                    for suite in suites
                )
                print(
                    f"| {size:,} → {size * 10:,} {subject} | `{command}` "
                    f"| {small[0]:.2f} → {large[0]:.2f} | {small[1]:.0f} → {large[1]:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
