#!/usr/bin/env python3
"""Compares the poses that gaitkeeper samples with those of Godot's own glTF reader.

A trace has only positions, so gaitkeeper reads a copy of each model in which every joint and
animated node has three more children, one unit along each axis. They show its rotation and scale.

Godot ignores the tangents of a cubic rotation, so its copy of the model has linear keys there,
worked out here from glTF's formula at the times that are compared.
"""

import argparse
import base64
import bisect
import copy
import json
import math
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

# A prime, so that samples fall between the keys of any common frame rate.
RATE = 47
MOST_SAMPLES = 1000
POSITION_TOLERANCE = 1e-3
AXIS_TOLERANCE = 2e-3
FLOAT = 5126
CUBIC_ROTATION = ("rotation", "CUBICSPLINE")

Json = dict[str, Any]
Vector = list[float]
# For each node its origin and its three axes, in model space.
Pose = list[list[Vector]]
# An animation's index, and a time in it.
Sample = tuple[int, float]


@dataclass
class Errors:
    position: float = 0  # As a share of the skeleton's size.
    axis: float = 0  # As a share of the axis's length, which for a rotation is radians.
    worst: Sample = (0, 0)


def read_model(path: Path, folder: Path) -> Json:
    """The model's JSON, with its buffers as files in the folder."""
    data = path.read_bytes()
    binary = b""
    if data.startswith(b"glTF"):
        (size,) = struct.unpack_from("<I", data, 12)
        data, binary = data[20:][:size], data[28:][size:]
    model: Json = json.loads(data)
    for index, buffer in enumerate(model.get("buffers", [])):
        uri = buffer.get("uri", "")
        if uri.startswith("data:"):
            content = base64.b64decode(uri.partition(",")[2])
        else:
            content = (path.parent / unquote(uri)).read_bytes() if uri else binary
        (folder / f"{index}.bin").write_bytes(content)
        buffer["uri"] = f"{index}.bin"
    return model


def read_floats(model: Json, folder: Path, index: int, width: int) -> list[Vector]:
    accessor = model["accessors"][index]
    if accessor["componentType"] != FLOAT or "sparse" in accessor:
        sys.exit("Cubic rotations can be compared only if their keys are plain floats.")
    view = model["bufferViews"][accessor["bufferView"]]
    data = (folder / model["buffers"][view["buffer"]]["uri"]).read_bytes()
    start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
    offsets = (start + i * view.get("byteStride", 4 * width) for i in range(accessor["count"]))
    return [list(struct.unpack_from(f"<{width}f", data, offset)) for offset in offsets]


def add_floats(model: Json, folder: Path, rows: list[Vector], kind: str) -> int:
    data = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
    buffer, view, index = (len(model[key]) for key in ("buffers", "bufferViews", "accessors"))
    (folder / f"{buffer}.bin").write_bytes(data)
    model["buffers"].append({"uri": f"{buffer}.bin", "byteLength": len(data)})
    model["bufferViews"].append({"buffer": buffer, "byteLength": len(data)})
    model["accessors"].append(
        {"bufferView": view, "componentType": FLOAT, "count": len(rows), "type": kind}
    )
    return index


def cubic_rotation(times: list[float], keys: list[Vector], time: float) -> Vector:
    key = bisect.bisect_right(times, time) - 1
    if key < 0 or key == len(times) - 1:
        return keys[3 * max(key, 0) + 1]
    span = times[key + 1] - times[key]
    t = (time - times[key]) / span
    # Of this key's value and out-tangent, and of the next one's in-tangent and value.
    factors = [
        2 * t**3 - 3 * t**2 + 1,
        span * (t**3 - 2 * t**2 + t),
        span * (t**3 - t**2),
        3 * t**2 - 2 * t**3,
    ]
    value = [sum(f * keys[3 * key + 1 + i][c] for i, f in enumerate(factors)) for c in range(4)]
    return [part / math.hypot(*value) for part in value]


def write_for_godot(original: Json, folder: Path) -> Path:
    model = copy.deepcopy(original)
    for index, animation in enumerate(model["animations"]):
        animation["name"] = f"clip{index}"
        for channel in animation["channels"]:
            sampler = animation["samplers"][channel["sampler"]]
            if (channel["target"]["path"], sampler.get("interpolation")) != CUBIC_ROTATION:
                continue
            times = [row[0] for row in read_floats(model, folder, sampler["input"], 1)]
            keys = read_floats(model, folder, sampler["output"], 4)
            moments = [frame / RATE for frame in range(math.ceil(times[-1] * RATE) + 1)]
            rotations = [cubic_rotation(times, keys, moment) for moment in moments]
            sampler["interpolation"] = "LINEAR"
            sampler["input"] = add_floats(model, folder, [[m] for m in moments], "SCALAR")
            sampler["output"] = add_floats(model, folder, rotations, "VEC4")
    path = folder / "for_godot.gltf"
    path.write_text(json.dumps(model))
    return path


def moving_nodes(model: Json) -> list[int]:
    nodes = {joint for skin in model.get("skins", []) for joint in skin["joints"]}
    for animation in model["animations"]:
        targets = [channel["target"] for channel in animation["channels"]]
        nodes |= {target["node"] for target in targets if target["path"] != "weights"}
    return sorted(nodes)


def choose_samples(model: Json) -> list[Sample]:
    samples: list[Sample] = []
    for index, animation in enumerate(model["animations"]):
        length = max(model["accessors"][s["input"]]["max"][0] for s in animation["samplers"])
        # A whole second may be the very time of a step, which rounding could put on either side.
        frames = [frame for frame in range(math.ceil(length * RATE)) if frame % RATE != 0]
        samples += [(index, frame / RATE) for frame in [0, *frames]]
    stride = math.ceil(len(samples) / MOST_SAMPLES)
    return [sample for i, sample in enumerate(samples) if i % stride == 0 or sample[1] == 0]


def add_probes(model: Json, nodes: list[int]) -> None:
    for index in nodes:
        node = model["nodes"][index]
        node["name"] = f"probe{index}"
        for axis in range(3):
            node.setdefault("children", []).append(len(model["nodes"]))
            offset = [int(axis == i) for i in range(3)]
            model["nodes"].append({"name": f"probe{index}_{axis}", "translation": offset})


def our_poses(
    program: Path, folder: Path, model: Json, nodes: list[int], samples: list[Sample]
) -> list[Pose]:
    add_probes(model, nodes)
    clips = range(len(model["animations"]))
    cases = [{"evaluate": {"clip": f"clip{i}", "time": "moment"}} for i in clips]
    graph = {
        "parameters": {"which": 0, "moment": 0},
        "clips": {f"clip{i}": {"gltf": "model.gltf", "animation": i} for i in clips},
        "root": {"select": {"by": "which", "cases": cases}},
    }
    timeline = [
        {"at": f"{tick}f", "set": {"which": clip, "moment": time}}
        for tick, (clip, time) in enumerate(samples)
    ]
    scenario = {"graph": "all.graph.yaml", "duration": f"{len(samples)}f", "timeline": timeline}
    (folder / "model.gltf").write_text(json.dumps(model))
    (folder / "all.graph.yaml").write_text(json.dumps(graph))
    (folder / "all.yaml").write_text(json.dumps(scenario))
    command = [str(program), "trace", str(folder / "all.yaml"), "--format", "jsonl", "--bones"]
    trace = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout

    def columns(bones: dict[str, Vector], node: int) -> list[Vector]:
        origin = bones[f"probe{node}"]
        tips = [bones[f"probe{node}_{axis}"] for axis in range(3)]
        return [origin] + [[end - start for start, end in zip(origin, tip)] for tip in tips]

    ticks = (json.loads(line)["bones"] for line in trace.splitlines())
    return [[columns(bones, node) for node in nodes] for bones in ticks]


def godot_poses(
    godot: Path, folder: Path, path: Path, nodes: list[int], samples: list[Sample]
) -> list[Pose]:
    request, answer = folder / "request.json", folder / "answer.json"
    request.write_text(
        json.dumps({"model": str(path.resolve()), "rate": RATE, "nodes": nodes, "samples": samples})
    )
    script = Path(__file__).resolve().with_name("sample.gd")
    command = [godot, "--headless", "--path", folder, "--script", script, "--", request, answer]
    run = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=300)
    if not answer.exists() or "SCRIPT ERROR" in run.stderr:
        sys.exit(f"Godot could not sample {path}:\n{run.stderr[-2000:]}")
    poses: list[Pose] = json.loads(answer.read_text())
    return poses


def compare(ours: list[Pose], theirs: list[Pose], samples: list[Sample]) -> Errors:
    origins = [node[0] for node in theirs[0]]
    size = max(math.dist(a, b) for a in origins for b in origins) or 1
    errors = Errors()
    worst = 0.0
    for sample, our_pose, their_pose in zip(samples, ours, theirs, strict=True):
        for our_node, their_node in zip(our_pose, their_pose, strict=True):
            position = math.dist(our_node[0], their_node[0]) / size
            length = max(math.hypot(*axis) for axis in their_node[1:]) or 1
            axis = max(map(math.dist, our_node[1:], their_node[1:])) / length
            errors.position = max(errors.position, position)
            errors.axis = max(errors.axis, axis)
            if max(position, axis) > worst:
                worst, errors.worst = max(position, axis), sample
    return errors


def check(path: Path, program: Path, godot: Path) -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = read_model(path, folder)
        if not model.get("animations"):
            print(f"{path.name}: no animations")
            return True
        nodes, samples = moving_nodes(model), choose_samples(model)
        theirs = godot_poses(godot, folder, write_for_godot(model, folder), nodes, samples)
        errors = compare(our_poses(program, folder, model, nodes, samples), theirs, samples)
    passed = errors.position <= POSITION_TOLERANCE and errors.axis <= AXIS_TOLERANCE
    clip, time = errors.worst
    print(
        f"{'ok  ' if passed else 'FAIL'} {path.name}: {len(model['animations'])} clips, "
        f"{len(nodes)} nodes, {len(samples)} poses; position {errors.position:.1e}, "
        f"axes {errors.axis:.1e}; worst in clip {clip} at {time:.3f} s"
    )
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the gaitkeeper program")
    parser.add_argument("godot", type=Path, help="a Godot 4 binary")
    parser.add_argument("folder", type=Path, help="a folder of .gltf and .glb files")
    arguments = parser.parse_args()
    paths = sorted(p for p in arguments.folder.iterdir() if p.suffix in (".gltf", ".glb"))
    if not paths:
        parser.error(f"{arguments.folder} has no .gltf or .glb file")
    results = [check(path, arguments.program.resolve(), arguments.godot) for path in paths]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
