"""Charts as plain data, in the form that Plotly draws. All text is escaped, since Plotly reads some HTML."""

from collections.abc import Iterable
from html import escape, unescape
from math import log10
from typing import Any, Self, SupportsFloat

Numbers = Iterable[SupportsFloat]
Span = tuple[SupportsFloat, SupportsFloat]

# Colours that stay apart under the common kinds of colour blindness.
_COLOURS = {
    "blue": (0, 114, 178),
    "orange": (213, 94, 0),
    "green": (0, 158, 115),
    "purple": (204, 121, 167),
    "yellow": (230, 159, 0),
    "sky": (86, 180, 233),
    "grey": (140, 148, 160),
    "black": (28, 35, 48),
}


def _rgba(colour: str, opacity: float = 1) -> str:
    return "rgba({},{},{},{})".format(*_COLOURS[colour], opacity)


def _rounded(numbers: Numbers) -> list[float]:
    """To five digits, which is finer than a screen and keeps a page small."""
    return [float(f"{float(number):.5g}") for number in numbers]


class Chart:
    """One pair of axes. An axis without a label is not drawn; `log` names the logarithmic ones, as in "xy"."""

    def __init__(
        self,
        title: str,
        x_label: str = "",
        y_label: str = "",
        *,
        x: Span | None = None,
        y: Span | None = None,
        log: str = "",
        height: int = 380,
    ) -> None:
        self.title, self._spans = title, {"x": x, "y": y}
        self.data: list[dict[str, Any]] = []
        self.layout: dict[str, Any] = {
            "height": height,
            "font": {"family": "system-ui, sans-serif", "size": 15, "color": _rgba("black")},
            "margin": {"l": 4, "r": 10, "t": 8, "b": 4},
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "showlegend": True,
            "xaxis": _axis(x_label, x, "x" in log),
            "yaxis": _axis(y_label, y, "y" in log),
            "shapes": [],
            "annotations": [],
        }

    @property
    def cut_off(self) -> str:
        """A sentence on the data that lie beyond the ranges given for the axes, if any do."""
        notes = []
        for name, edges in (("x", ("left", "right")), ("y", ("bottom", "top"))):
            if (span := self._spans[name]) is None:
                continue
            low, high = sorted(_rounded(span))
            for trace in self.data:
                numbers = [number for number in trace[name] if not isinstance(number, str)]
                subject = f"“{unescape(trace['name'])}”" if trace["name"] else "a curve"
                beyond = min(numbers, default=low) < low, max(numbers, default=high) > high
                for edge, is_beyond in zip(edges, beyond, strict=True):
                    notes += [f"{subject} runs off the {edge}"] * is_beyond
        return f"Not all is shown: {'; '.join(notes)}." if notes else ""

    def _trace(self, name: str, **trace: Any) -> Self:
        self.data.append({"name": escape(name, quote=False), "showlegend": bool(name), **trace})
        return self

    def line(
        self,
        xs: Numbers,
        ys: Numbers,
        name: str = "",
        colour: str = "blue",
        *,
        dashed: bool = False,
        filled: bool = False,
    ) -> Self:
        style = {"color": _rgba(colour), "width": 2.5, "dash": "dash" if dashed else "solid"}
        fill = {"fill": "tozeroy", "fillcolor": _rgba(colour, 0.25)} if filled else {}
        return self._trace(name, x=_rounded(xs), y=_rounded(ys), mode="lines", line=style, **fill)

    def points(self, xs: Numbers, ys: Numbers, name: str = "", colour: str = "blue", *, size: float = 11) -> Self:
        marker = {"color": _rgba(colour), "size": size, "opacity": 1}
        return self._trace(
            name, x=_rounded(xs), y=_rounded(ys), mode="markers", marker=marker, cliponaxis=False, zorder=1
        )

    def bars(self, labels: Iterable[object], ys: Numbers, name: str = "", colour: str = "blue") -> Self:
        self.layout["xaxis"] |= {"type": "category", "showgrid": False, "dtick": 1}
        texts = [escape(str(label), quote=False) for label in labels]
        return self._trace(name, type="bar", x=texts, y=_rounded(ys), marker={"color": _rgba(colour)})

    def box(self, x: Span, y: Span, colour: str = "blue", text: str = "") -> Self:
        corners = dict(zip(("x0", "x1", "y0", "y1"), _rounded([*x, *y]), strict=True))
        style = {"fillcolor": _rgba(colour, 0.3), "line": {"color": _rgba(colour), "width": 1.5}, "layer": "below"}
        self.layout["shapes"].append({"type": "rect", **corners, **style})
        return self.label(sum(map(float, x)) / 2, sum(map(float, y)) / 2, text) if text else self

    def label(
        self, x: SupportsFloat, y: SupportsFloat, text: str, *, anchor: str = "center", backed: bool = False
    ) -> Self:
        """Text at a point. `anchor` is its side that lies there; `backed` hides any line behind it."""
        ends = zip(_rounded([x, y]), (self.layout["xaxis"], self.layout["yaxis"]), strict=True)
        x, y = (log10(end) if axis.get("type") == "log" else end for end, axis in ends)
        label = {"x": x, "y": y, "text": escape(text, quote=False), "showarrow": False, "xanchor": anchor}
        self.layout["annotations"].append(label | ({"bgcolor": "white"} if backed else {}))
        return self


def _axis(label: str, span: Span | None, is_log: bool) -> dict[str, Any]:
    axis = {"title": {"text": escape(label, quote=False), "standoff": 8}, "visible": bool(label), "automargin": True}
    if is_log:
        axis |= {"type": "log", "exponentformat": "power", "dtick": 1}
    if span:
        axis["range"] = [log10(end) if is_log else end for end in _rounded(span)]
    return axis
