"""Finding a result's demonstration, and drawing it at every setting of its sliders."""

import json
from contextvars import copy_context
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from pyverify.check.scripts import script_module
from pyverify.errors import InputError
from pyverify.language.proof import Proof
from pyverify.language.terms import Number, Term
from pyverify.report.demonstration import IS_OWN_PROCESS, Demonstration, Frame, is_short, text_of
from pyverify.report.site.mathml import formula, prose


def demonstration_of(proof: Proof) -> Demonstration | None:
    """One that the proof's script holds or, if that is in a package, its namesake in the package `demonstrations`."""
    if not Path(proof.script).is_file():
        return None
    modules = [script_module(Path(proof.script).resolve())]
    package, _, name = modules[0].__name__.rpartition(".")
    if package and find_spec(folder := f"{package}.demonstrations") and find_spec(f"{folder}.{name}"):
        modules.append(import_module(f"{folder}.{name}"))
    found = (item for module in modules for item in vars(module).values() if isinstance(item, Demonstration))
    return next((item for item in found if item.proof is proof), None)


def frames_of(demonstration: Demonstration, templates: Environment) -> dict[str, Any]:
    """The frames by the sliders' positions. What several of them show is stored once, in `shared`."""
    places: dict[str, int] = {}

    def place(part: object) -> int:
        return places.setdefault(json.dumps(part, allow_nan=False), len(places))

    def stored(frame: Frame) -> dict[str, Any]:
        charts = [
            {"title": prose(chart.title), "note": prose(chart.cut_off), "data": chart.data, "layout": chart.layout}
            for chart in frame.charts
        ]
        facts = templates.get_template("facts.html").render(frame=frame)
        return {"charts": list(map(place, charts)), "facts": place(facts)}

    frames, sliders = {}, demonstration.sliders
    for positions in product(*(range(len(slider.choices)) for slider in sliders)):
        setting = {slider.name: slider.values[position] for slider, position in zip(sliders, positions, strict=True)}
        try:
            frames[",".join(map(str, positions))] = stored(_drawn(demonstration, setting))
        except Exception as error:
            at = ", ".join(f"{name} = {text_of(value)}" for name, value in setting.items())
            raise InputError(f"the demonstration of {demonstration.proof.id} fails at {at}: {error!r}") from error
    return {"frames": frames, "shared": list(map(json.loads, places))}


def terms_of(demonstration: Demonstration) -> list[Term]:
    """The formulas among the facts of the first frame that a reader sees."""
    setting = {slider.name: slider.values[slider.position] for slider in demonstration.sliders}
    return [name for name, _ in _drawn(demonstration, setting).facts if isinstance(name, Term)]


def _drawn(demonstration: Demonstration, setting: dict[str, Any]) -> Frame:
    context = copy_context()
    context.run(IS_OWN_PROCESS.set, True)
    return context.run(demonstration.draw, **setting)


def equated(number: Any) -> Markup:
    """What follows a term to give its value: exactly if that is short, and in decimals unless those say no more."""
    if isinstance(number, Fraction) and is_short(number):
        exact, digits = formula(Number(number), equals=True), f"{float(number):.4g}"
        return exact if Fraction(digits) == number else exact + equated(float(number))
    sign = "=" if is_short(number) else "≈"
    return Markup("<math><mrow></mrow><mo>{}</mo><mn>{}</mn></math>").format(sign, text_of(number))
