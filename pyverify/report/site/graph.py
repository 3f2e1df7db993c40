"""The dependency graph in columns: each result stands to the right of those that it cites."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from pyverify.check.verdicts import ResultVerdict

WIDTH, HEIGHT = 190, 62  # of a box
_GAP, _LEADING = 50, 16  # between columns, and between boxes
_TIP = 12  # the straight end of an arrow, which holds its head


@dataclass(eq=False)
class Slot:
    """The place of a result, or of an arrow that passes through a column."""

    result: ResultVerdict | None
    x: float
    y: float = 0  # of its middle
    sources: list["Slot"] = field(default_factory=list)

    @property
    def height(self) -> float:
        return (HEIGHT if self.result else 0) + _LEADING


@dataclass(frozen=True)
class Graph:
    boxes: list[Slot]
    arrows: list[str]  # SVG paths
    width: float
    height: float


def lay_out(results: Sequence[ResultVerdict]) -> Graph:
    """The results come after those that they cite. An arrow that a longer route implies is left out."""
    boxes: dict[ResultVerdict, Slot] = {}
    behind: dict[ResultVerdict, set[ResultVerdict]] = {}
    routes: list[list[Slot]] = []
    pitch = WIDTH + _GAP
    for result in results:
        indirect = set[ResultVerdict]().union(*(behind[cited] for cited in result.cited))
        behind[result] = indirect | set(result.cited)
        box = boxes[result] = Slot(result, max((boxes[cited].x + pitch for cited in result.cited), default=0))
        for start in (boxes[cited] for cited in result.cited if cited not in indirect):
            routes.append([start, *(Slot(None, x) for x in range(int(start.x) + pitch, int(box.x), pitch)), box])
            for source, slot in pairwise(routes[-1]):
                slot.sources.append(source)
    columns: defaultdict[float, list[Slot]] = defaultdict(list)
    for slot in dict.fromkeys([*boxes.values(), *(slot for route in routes for slot in route)]):
        columns[slot.x].append(slot)
    height = max(sum(slot.height for slot in column) for column in columns.values())
    for _, column in sorted(columns.items()):
        top = (height - sum(slot.height for slot in column)) / 2
        for slot in sorted(column, key=lambda slot: fmean([source.y for source in slot.sources] or [0])):
            slot.y, top = top + slot.height / 2, top + slot.height
    return Graph(list(boxes.values()), list(map(_path, routes)), max(columns) + WIDTH, height)


def _path(route: list[Slot]) -> str:
    path = f"M{route[0].x + WIDTH},{route[0].y}"
    for source, slot in pairwise(route):
        middle = slot.x - (_GAP + _TIP) / 2
        path += (
            f" C{middle},{source.y} {middle},{slot.y} {slot.x - _TIP},{slot.y} H{slot.x + (not slot.result) * WIDTH}"
        )
    return path
