"""The dependency graph in rows: each result stands below those that it cites."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from pyverify.check.citations import cited_first
from pyverify.check.verdicts import ResultVerdict

WIDTH, HEIGHT = 136, 62  # of a box: two fit across a phone
_GAP, _SPACE = 40, 16  # between rows, and between boxes
_TIP = 12  # the straight end of an arrow, which holds its head


@dataclass(eq=False)
class Slot:
    """The place of a result, or of an arrow that passes through a row."""

    result: ResultVerdict | None
    y: int
    x: float = 0  # of its middle
    sources: list["Slot"] = field(default_factory=list)

    @property
    def width(self) -> float:
        return (WIDTH if self.result else 0) + _SPACE


@dataclass(frozen=True)
class Graph:
    boxes: list[Slot]
    arrows: list[str]  # SVG paths
    width: float
    height: float


def lay_out(results: Sequence[ResultVerdict]) -> Graph:
    """These results and all that they cite. An arrow that a longer route implies is left out."""
    boxes: dict[ResultVerdict, Slot] = {}
    behind: dict[ResultVerdict, set[ResultVerdict]] = {}
    routes: list[list[Slot]] = []
    pitch = HEIGHT + _GAP
    for result in cited_first(results, lambda result: result.cited):
        indirect = set[ResultVerdict]().union(*(behind[cited] for cited in result.cited))
        behind[result] = indirect | set(result.cited)
        box = boxes[result] = Slot(result, max((boxes[cited].y + pitch for cited in result.cited), default=0))
        for start in (boxes[cited] for cited in result.cited if cited not in indirect):
            routes.append([start, *(Slot(None, y) for y in range(start.y + pitch, box.y, pitch)), box])
            for source, slot in pairwise(routes[-1]):
                slot.sources.append(source)
    rows: defaultdict[int, list[Slot]] = defaultdict(list)
    for slot in dict.fromkeys([*boxes.values(), *(slot for route in routes for slot in route)]):
        rows[slot.y].append(slot)
    width = max(sum(slot.width for slot in row) for row in rows.values())
    for _, row in sorted(rows.items()):
        left = (width - sum(slot.width for slot in row)) / 2
        for slot in sorted(row, key=lambda slot: fmean([source.x for source in slot.sources] or [0])):
            slot.x, left = left + slot.width / 2, left + slot.width
    return Graph(list(boxes.values()), list(map(_path, routes)), width, max(rows) + HEIGHT)


def _path(route: list[Slot]) -> str:
    path = f"M{route[0].x},{route[0].y + HEIGHT}"
    for source, slot in pairwise(route):
        middle, end = slot.y - (_GAP + _TIP) / 2, slot.y + (not slot.result) * HEIGHT
        path += f" C{source.x},{middle} {slot.x},{middle} {slot.x},{slot.y - _TIP} V{end}"
    return path
