"""Writes the clips' notifies, markers and curves as a graph file."""

from collections.abc import Iterator, Sequence

from clips import Clip, Notify
from gait import FRAME_RATE

HEADER = """\
# Written by tools/mannequin/generate.py. Lengths and bone tracks come from the glTF file.
# Clips that differ only in direction share their timing through YAML anchors.
clips:"""
ITEMS_A_LINE = 3


def number(value: float) -> str:
    return f"{round(value, 4) + 0.0:g}"


def seconds(frame: int) -> str:
    """Rounded down, so that an event is not a tick late and a last key stays inside its clip."""
    return number(frame * 10_000 // FRAME_RATE / 10_000)


def event_lines(key: str, events: Sequence[Notify]) -> Iterator[str]:
    items = [
        f"{{name: {event.name}, at: {seconds(event.at)}"
        + ("}" if event.until is None else f", until: {seconds(event.until)}}}")
        for event in events
    ]
    rows = [", ".join(items[i:][:ITEMS_A_LINE]) for i in range(0, len(items), ITEMS_A_LINE)]
    if rows:
        yield f"    {key}: [" + (",\n" + " " * (len(key) + 7)).join(rows) + "]"


def detail_lines(clip: Clip) -> Iterator[str]:
    if clip.loop:
        yield "    loop: true"
    if clip.root_distance is not None:
        yield f"    root_distance: {number(clip.root_distance)}"
    yield from event_lines("notifies", clip.notifies)
    yield from event_lines("markers", clip.markers)
    if clip.curves:
        yield "    curves:"
    for name, keys in clip.curves.items():
        pairs = ", ".join(f"[{seconds(frame)}, {number(round(value, 2))}]" for frame, value in keys)
        yield f"      {name}: [{pairs}]"


def clip_lines(clips: Sequence[Clip], gltf: str) -> Iterator[str]:
    details = [list(detail_lines(clip)) for clip in clips]
    for index, (clip, lines) in enumerate(zip(clips, details, strict=True)):
        first = details.index(lines)
        if not clip.notifies and not clip.curves:
            loop = ", loop: true" if clip.loop else ""
            yield f"  {clip.name}: {{gltf: {gltf}, animation: {clip.name}{loop}}}"
        elif first < index:
            yield f"  {clip.name}: {{<<: *{clips[first].name}, animation: {clip.name}}}"
        else:
            yield f"  {clip.name}:" + (f" &{clip.name}" if details.count(lines) > 1 else "")
            yield f"    gltf: {gltf}"
            yield f"    animation: {clip.name}"
            yield from lines


def encode(groups: dict[str, list[Clip]], gltf: str) -> bytes:
    sections = (
        "\n".join([f"  # {title}", *clip_lines(clips, gltf)]) for title, clips in groups.items()
    )
    return (HEADER + "\n" + "\n\n".join(sections) + "\n").encode()
