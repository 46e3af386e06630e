#!/usr/bin/python3
"""check.py PROGRAM: tests the schemas against the shipped files, wrong files and the program."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft7Validator, ValidationError

from generate import FOLDER, path_of, schemas

ROOT = FOLDER.parent
EXAMPLES = ROOT / "tests/schemas"
STRANGER = "qqqqqqqqqqqq"
SCHEMAS = {kind: json.loads(path_of(kind).read_text(encoding="utf-8")) for kind in schemas()}

WRONG = [
    ("scenario", "{duration: 4 years}"),
    ("scenario", "{rate: 0}"),
    ("scenario", "{timeline: [{move: [1, 0], over: 1s}]}"),
    ("scenario", "{timeline: [{at: 1.5f, jump: true}]}"),
    ("scenario", "{timeline: [{at: 0, move: [1, 0, 0]}]}"),
    ("scenario", "{expect: [{always: speed > 0, count: 2}]}"),
    ("settings", "{rate: 30}"),
    ("settings", "{allow: [{code: flicker}]}"),
    ("settings", "{tolerance: {weight: -1}}"),
    ("graph", "{root: {clip: a, use: b}}"),
    ("graph", "{root: {use: b, rate: 2}}"),
    ("graph", "{root: {blend2: {a: {clip: a}, amount: 1}}}"),
    ("graph", "{clips: {a: {length: 15f}}}"),
    ("graph", "{godot: {scene: a.tscn}, root: {clip: a}}"),
]


def kind_of(path: Path) -> str:
    if path.name == "gaitkeeper.yaml":
        return "settings"
    return "graph" if path.name.endswith(".graph.yaml") else "scenario"


def load(path: Path) -> Any:
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def errors(kind: str, document: Any) -> list[ValidationError]:
    """Every error, also those inside an `anyOf`."""
    def flatten(found: Iterable[ValidationError]) -> Iterator[ValidationError]:
        for error in found:
            yield error
            yield from flatten(error.context or [])

    return list(flatten(Draft7Validator(SCHEMAS[kind]).iter_errors(document)))


def check_files() -> Iterator[str]:
    for kind, schema in schemas().items():
        Draft7Validator.check_schema(schema)
        if schema != SCHEMAS[kind]:
            yield f"{path_of(kind)} is out of date: run schemas/generate.py"
    for folder in (ROOT / "scenarios", ROOT / "runner/embedded/init", EXAMPLES):
        for path in sorted(folder.rglob("*.yaml")):
            if found := errors(kind_of(path), load(path)):
                deepest = max(found, key=lambda error: len(error.absolute_path))
                yield f"{path}: {list(deepest.absolute_path)}: {deepest.message[:200]}"
    for kind, text in WRONG:
        if not errors(kind, yaml.safe_load(text)):
            yield f"the {kind} schema accepts {text}"


def spoil(value: Any) -> Iterator[None]:
    """Puts a strange key in each map and a strange word for each string, one at a time."""
    if isinstance(value, dict):
        value[STRANGER] = 1
        yield
        del value[STRANGER]
        if "clip" in value or "use" in value:  # Only a node without a kind is offered the kinds.
            whole = dict(value)
            value.clear()
            value[STRANGER] = 1
            yield
            value.clear()
            value.update(whole)
    if isinstance(value, (dict, list)):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield from spoil(value[key])
            if isinstance(old := value[key], str):
                value[key] = STRANGER
                yield
                value[key] = old


def vocabulary(schema: Any) -> frozenset[str]:
    """The keys of a closed map, or the words of a choice."""
    closed = schema.get("additionalProperties") is False
    words = schema.get("enum")  # A graph has a key of this name too.
    return frozenset(schema["properties"] if closed else words if isinstance(words, list) else [])


def vocabularies(value: Any) -> set[frozenset[str]]:
    children = value.values() if isinstance(value, dict) else value
    nested = [vocabularies(child) for child in children if isinstance(child, (dict, list))]
    own = {vocabulary(value)} if isinstance(value, dict) else set()
    return own.union(*nested) - {frozenset()}


def offered(program: str, suite: Path, name: str = STRANGER) -> tuple[set[str], int]:
    """The names that the program offers in place of one that it refuses, and how many more."""
    # Only `explore` reads the key of that name.
    for command in (["lint", "."], ["explore", "native.yaml"]):
        result = subprocess.run([program, *command], cwd=suite, capture_output=True, text=True,
                                check=False)
        match = re.search(rf"'{name}'.*\n *(?:Use one of:|Did you mean) (.*?)(?: and (\d+) more)?"
                          r"[.?]$", result.stdout + result.stderr, re.MULTILINE)
        if match:
            return set(match[1].split(", ")), int(match[2] or 0)
    return set(), 0


def accepted(program: str, path: Path, names: Iterable[str]) -> Iterator[str]:
    """Those that the program takes in the stranger's place. An error lists only the first few."""
    spoilt = path.read_text(encoding="utf-8")
    for name in names:
        path.write_text(spoilt.replace(STRANGER, name), encoding="utf-8")
        if not offered(program, path.parent, name)[0]:
            yield name


def check_vocabularies(program: str, scratch: Path) -> Iterator[str]:
    """Wherever a schema refuses a name, the program must offer the names that the schema has."""
    shutil.copytree(EXAMPLES, scratch)
    heard: dict[frozenset[str], set[str]] = defaultdict(set)
    for path in sorted(scratch.glob("*.yaml")):
        document = load(path)
        for _ in spoil(document):
            candidates = {vocabulary(error.schema) for error in errors(kind_of(path), document)
                          if str(error.validator) in ("additionalProperties", "enum")
                          and STRANGER in error.message}
            if not candidates:
                continue
            path.write_text(json.dumps(document), encoding="utf-8")
            names, more = offered(program, scratch)
            fitting = [known for known in candidates if names and names <= known]
            if not fitting:
                yield f"{path.name}: the program offers {sorted(names)}, which no schema there has"
                continue
            best = min(fitting, key=len)
            heard[best] |= names
            if len(names) + more == len(best):
                heard[best] |= set(accepted(program, path, best - heard[best]))
            elif len(names) + more > len(best):
                yield f"{path.name}: the program knows more names than {sorted(best)}"
        path.write_text(json.dumps(document), encoding="utf-8")
    for known in vocabularies(list(SCHEMAS.values())):
        if missing := known - heard[known]:
            yield f"the program never offers {sorted(missing)}, or no example uses their place"


def main() -> int:
    program = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        problems = [*check_files(), *check_vocabularies(program, Path(scratch) / "scenarios")]
    print("\n".join(problems) or "The schemas agree with the shipped files and the program.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
