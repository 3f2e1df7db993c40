"""A worked example in the terminal: the idea, then each step with its reason, its notation and its value."""

from collections.abc import Iterable, Iterator

from rich.console import Console

from pyverify.check.verdicts import SideValue
from pyverify.language.printer import pretty
from pyverify.language.proof import Step
from pyverify.language.terms import Variable
from pyverify.report.example import Example, StepExample
from pyverify.report.layout import console, show_rows, text
from pyverify.report.notation import Entry, Glossary
from pyverify.report.values import decimals
from pyverify.report.wording import Row, conditions, point_words, reasons


def show_explanation(example: Example) -> None:
    screen, proof = console(), example.proof
    glossary = Glossary(proof.symbols)
    screen.print(text(": ".join(filter(None, (proof.name, proof.title))), "bold"))
    statement = [("statement", pretty(proof.claim.formula)), ("given", conditions(proof.claim.given))]
    show_rows(screen, [*statement, *_where(glossary.new_in(proof.claim.formula, *proof.claim.given))])
    screen.print()
    is_by_sizes = "sizes" in example.at and "sizes" not in (variable.name for variable in proof.claim.variables)
    at = point_words(example.at) + "; the sizes are those of the partition's blocks" * is_by_sizes
    show_rows(screen, [("idea", proof.idea), ("example", at)])
    for section in proof.outline:
        if section.title:
            screen.print()
            screen.print(text(f"── {section.title}{' (skip on a first reading)' * section.folded} ──", "bold"))
            show_rows(screen, [("", section.about)])
        known = glossary.aside() if section.folded else glossary
        for before, step in zip([None, *section.steps], section.steps, strict=False):
            _show_step(screen, step, before, known, example.steps[step])
    screen.print()


def _show_step(screen: Console, step: Step, before: Step | None, glossary: Glossary, worked: StepExample) -> None:
    screen.print()
    screen.print(text(step.id, "bold"))
    own = step.own_hypotheses
    if step.chain and before and before.chain is step.chain:
        lines = [("", f"= {pretty(step.claim.sides[1])}")]
    elif step.chain:
        left, right = map(pretty, step.claim.sides)
        lines = [("given", conditions(own)), ("claim", left), ("", f"= {right}")]
    else:
        lines = [("given", conditions(own)), ("claim", pretty(step.claim.formula))]
    where = _where(glossary.new_in(*own, step.claim.formula))
    show_rows(screen, [*lines, *where, ("reason", reasons(step)), ("why", step.why), ("value", _outcome(worked))])


def _where(entries: Iterable[Entry]) -> Iterator[Row]:
    for number, entry in enumerate(entries):
        symbol = entry.symbol
        typed = f"called {symbol.name} in examples and by --at" if isinstance(symbol, Variable) and symbol.shown else ""
        shown = pretty(symbol if entry.equation is None else entry.equation)
        yield (
            "" if number else "where",
            "  —  ".join(filter(None, (shown, "; ".join(filter(None, (entry.words, typed)))))),
        )


def _outcome(worked: StepExample) -> str:
    if worked.skipped:
        return f"none: {worked.skipped}"
    if worked.says_nothing:
        return ""
    at = f", at {point_words(worked.at)}" if worked.at else ""
    return "THE STEP FAILS: " * worked.status.is_fault + worked.outcome.format(*map(_shown, worked.sides)) + at


def _shown(value: SideValue) -> str:
    if value.term is None:
        return value.text or value.note
    return " ≈ ".join(filter(None, (pretty(value.term), decimals(value.text or ""))))
