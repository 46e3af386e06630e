#!/usr/bin/env python3
"""Writes the JSON Schemas in this folder. Each stands alone, so they repeat what they share."""

import json
from pathlib import Path
from typing import Any

from graph_schema import graph_schema
from scenario_schema import scenario_schema, settings_schema

FOLDER = Path(__file__).resolve().parent


def schemas() -> dict[str, dict[str, Any]]:
    return {"graph": graph_schema(), "scenario": scenario_schema(), "settings": settings_schema()}


def path_of(kind: str) -> Path:
    return FOLDER / f"{kind}.schema.json"


if __name__ == "__main__":
    for name, schema in schemas().items():
        path_of(name).write_text(json.dumps(schema, indent=2) + "\n", encoding="utf-8")
