#!/usr/bin/env python3
"""Generates the mannequin: the skeleton and clips that the shipped scenarios play."""

import argparse
import sys
from pathlib import Path

import glb
import listing
from clips import blending_clips, clip_groups

FOLDER = Path(__file__).resolve().parents[2] / "scenarios" / "lyra"
GLTF = "mannequin.glb"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the files are out of date")
    check = parser.parse_args().check

    groups = clip_groups()
    clips = [clip for group in groups.values() for clip in group] + blending_clips()
    files = {
        FOLDER / GLTF: glb.encode(clips),
        FOLDER / "clips.graph.yaml": listing.encode(groups, GLTF),
    }
    stale = [path for path, data in files.items() if not path.exists() or path.read_bytes() != data]
    for path in stale:
        if check:
            print(f"{path} is out of date: run {sys.argv[0]}", file=sys.stderr)
        else:
            path.write_bytes(files[path])
            print(f"wrote {path}")
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
