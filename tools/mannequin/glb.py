"""Writes the skeleton and its clips as binary glTF."""

import json
import struct
from collections.abc import Sequence

from clips import Clip
from gait import FRAME_RATE
from geometry import Rotation
from rig import JOINTS, joint_rotations

SHORT = 5122
FLOAT = 5126
NODES = {joint.name: index for index, joint in enumerate(JOINTS)}

Json = dict[str, object]


class Buffer:
    """Stores equal arrays once."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.accessors: list[Json] = []
        self._known: dict[tuple[str, bytes], int] = {}

    def times(self, frames: Sequence[int]) -> int:
        data = struct.pack(f"<{len(frames)}f", *(frame / FRAME_RATE for frame in frames))
        limits = {"min": [0], "max": struct.unpack("<f", data[-4:])}
        return self._add("SCALAR", data, {"componentType": FLOAT, "count": len(frames), **limits})

    def heights(self, values: Sequence[float]) -> int:
        data = b"".join(struct.pack("<3f", 0, round(value, 4), 0) for value in values)
        return self._add("VEC3", data, {"componentType": FLOAT, "count": len(values)})

    def rotations(self, values: Sequence[Rotation]) -> int:
        parts = [part for q in values for part in (q.vector.x, q.vector.y, q.vector.z, q.scalar)]
        data = struct.pack(f"<{len(parts)}h", *(round(part * 32767) for part in parts))
        layout: Json = {"componentType": SHORT, "normalized": True, "count": len(values)}
        return self._add("VEC4", data, layout)

    def _add(self, kind: str, data: bytes, layout: Json) -> int:
        if (kind, data) not in self._known:
            self._known[kind, data] = len(self.accessors)
            place = {"bufferView": 0, "byteOffset": len(self.data), "type": kind}
            self.accessors.append(place | layout)
            self.data += data
        return self._known[kind, data]


def animation(clip: Clip, buffer: Buffer) -> Json:
    frames = [*range(0, clip.frames, clip.key_every), clip.frames]
    postures = [clip.posture(frame) for frame in frames]
    poses = [joint_rotations(posture) for posture in postures]
    tracks = [("pelvis", "translation", buffer.heights([p.pelvis_height for p in postures]))]
    for joint in poses[0]:
        keys = [pose[joint] for pose in poses]
        if any(key.vector.length() > 1e-6 for key in keys):
            tracks.append((joint, "rotation", buffer.rotations(keys)))
    return {
        "name": clip.name,
        "samplers": [{"input": buffer.times(frames), "output": values} for _, _, values in tracks],
        "channels": [
            {"sampler": index, "target": {"node": NODES[joint], "path": path}}
            for index, (joint, path, _) in enumerate(tracks)
        ],
    }


def nodes() -> list[Json]:
    result = []
    for joint in JOINTS:
        offset = [round(part, 4) for part in (joint.offset.x, joint.offset.y, joint.offset.z)]
        node: Json = {"name": joint.name, "translation": offset}
        if children := [NODES[other.name] for other in JOINTS if other.parent == joint.name]:
            node["children"] = children
        result.append(node)
    return result


def chunk(kind: bytes, data: bytes, padding: bytes) -> bytes:
    data += padding * (-len(data) % 4)
    return struct.pack("<I4s", len(data), kind) + data


def encode(clips: Sequence[Clip]) -> bytes:
    buffer = Buffer()
    animations = [animation(clip, buffer) for clip in clips]
    document = {
        "asset": {"version": "2.0", "generator": "gaitkeeper tools/mannequin"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": nodes(),
        "skins": [{"joints": list(NODES.values())}],
        "animations": animations,
        "accessors": buffer.accessors,
        "bufferViews": [{"buffer": 0, "byteLength": len(buffer.data)}],
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    body = chunk(b"JSON", text, b" ") + chunk(b"BIN\0", bytes(buffer.data), b"\0")
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
