#!/usr/bin/python3
"""Draws each method's time against the floor.

usage: isomarch bench --json | docs/images/plot_methods.py > docs/images/methods.svg
"""

import json
import sys
from collections.abc import Iterator
from typing import Any
from xml.sax.saxutils import escape

WORKLOADS = ("sphere-512", "gyroid-512", "gyroid-256", "brain")
COLORS = {"scan": "#1f6fb2", "scan-cell": "#8db8dc", "atomic-grouped": "#f0c08a",
          "atomic": "#d9822b"}
WIDTH = 720
BARS_LEFT = 200
LONGEST_BAR = 400
BARS_TOP = 56
ROW = 18
GROUP = ROW * (len(COLORS) + 1)
HEIGHT = BARS_TOP + GROUP * len(WORKLOADS)


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def bars(workload: dict[str, Any], top: int, floor_width: float) -> Iterator[str]:
    yield text(12, top + 12, workload["name"], 'font-weight="bold"')
    for row, (name, color) in enumerate(COLORS.items()):
        method = workload["methods"][name]
        y = top + row * ROW
        width = method["floor_ratio"] * floor_width
        yield text(BARS_LEFT - 6, y + 12, name, 'text-anchor="end"')
        yield f'<rect x="{BARS_LEFT}" y="{y}" width="{width:.1f}" height="15" fill="{color}"/>'
        yield text(BARS_LEFT + width + 6, y + 12,
                   f"{method['floor_ratio']:.1f}×, {method['median_ms']:.2f} ms")


def chart(report: dict[str, Any]) -> Iterator[str]:
    by_name = {workload["name"]: workload for workload in report["workloads"]}
    workloads = [by_name[name] for name in WORKLOADS]
    floor_width = LONGEST_BAR / max(workload["methods"][name]["floor_ratio"]
                                    for workload in workloads for name in COLORS)
    yield (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
           'font-family="sans-serif" font-size="12">')
    yield '<rect width="100%" height="100%" fill="white"/>'
    yield text(12, 22, f"Time over the memory floor: {report['device']}, {report['backend']}",
               'font-size="14"')
    for index, workload in enumerate(workloads):
        yield from bars(workload, BARS_TOP + index * GROUP, floor_width)
    floor = BARS_LEFT + floor_width
    yield text(floor, BARS_TOP - 10, "floor", 'text-anchor="middle"')
    yield f'<path d="M{floor:.1f} {BARS_TOP - 6}V{HEIGHT - ROW}" stroke="black"/>'
    yield "</svg>"


if __name__ == "__main__":
    print("\n".join(chart(json.load(sys.stdin))))
