#!/usr/bin/env python3
"""Draws the cost of interruption depth as SVG, from `depth_bench --benchmark_format=json`."""

import argparse
import json
import math
import sys
from pathlib import Path

WIDTH, HEIGHT = 720, 340
LEFT, RIGHT, TOP, BOTTOM = 60, 540, 40, 290
# A benchmark family, its label, a colour that the colour-blind can tell apart, and its dashes.
SERIES = [
    ("whole_tick/chain", "Chain, with poses", "#0072b2", "none"),
    ("update/chain", "Chain, logic alone", "#0072b2", "5 4"),
    ("whole_tick/ping_pong", "Ping-pong, with poses", "#d55e00", "none"),
    ("update/ping_pong", "Ping-pong, logic alone", "#d55e00", "5 4"),
]
LINE_HEIGHT = 16

# Nanoseconds by depth.
Costs = dict[int, float]


def read_costs(path: Path) -> dict[str, Costs]:
    """The least of any repetitions, since noise only adds."""
    families: dict[str, Costs] = {}
    for run in json.loads(path.read_text())["benchmarks"]:
        if run.get("error_occurred"):
            sys.exit(f"{run['name']}: {run['error_message']}")
        if run["run_type"] == "iteration":
            family, _, depth = run["name"].partition("/depth:")
            costs = families.setdefault(family, {})
            costs[int(depth)] = min(run["cpu_time"], costs.get(int(depth), math.inf))
    return families


def round_step(largest: float) -> float:
    """1, 2 or 5 times a power of ten, of which at most six reach `largest`."""
    power = 10.0 ** math.floor(math.log10(largest / 6))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor * 6 >= largest)


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#333") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def draw(families: dict[str, Costs]) -> list[str]:
    deepest = max(families[SERIES[0][0]])
    dearest = max(max(families[series[0]].values()) for series in SERIES)
    step = round_step(dearest)
    steps = math.ceil(dearest / step)

    def x_of(depth: int) -> float:
        return LEFT + (RIGHT - LEFT) * depth / deepest

    def y_of(cost: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * cost / (step * steps)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">',
        "<title>The cost of a tick by interruption depth</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        text(12, TOP - 18, "ns a tick"),
        text((LEFT + RIGHT) / 2, BOTTOM + 40, "Crossfades active at once", "middle"),
    ]
    for cost in (step * i for i in range(steps + 1)):
        parts.append(f'<path d="M{LEFT} {y_of(cost):.0f}H{RIGHT}" stroke="#ddd"/>')
        parts.append(text(LEFT - 8, y_of(cost) + 4, f"{cost:,.0f}", "end"))
    parts += [text(x_of(d), BOTTOM + 20, str(d), "middle") for d in range(0, deepest + 1, 4)]

    label_y = math.inf
    for family, label, colour, dashes in sorted(SERIES, key=lambda s: families[s[0]][deepest]):
        points = [(x_of(depth), y_of(cost)) for depth, cost in sorted(families[family].items())]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        parts.append(
            f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2" '
            f'stroke-dasharray="{dashes}"/>'
        )
        parts += [f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour}"/>' for x, y in points]
        label_y = min(points[-1][1] + 4, label_y - LINE_HEIGHT)
        parts.append(text(RIGHT + 12, label_y, label, colour=colour))
    return [*parts, "</svg>"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the benchmark's JSON")
    print("\n".join(draw(read_costs(parser.parse_args().results))))


if __name__ == "__main__":
    main()
