"""A worked example in the terminal: the idea, then each step with its reason, its notation and its value."""

from collections.abc import Iterator

from rich.console import Console

from pyverify.check.verdicts import Value
from pyverify.language.printer import pretty
from pyverify.language.proof import Step
from pyverify.language.terms import Definition, Term
from pyverify.report.example import Example, StepExample
from pyverify.report.layout import console, show_rows, text
from pyverify.report.wording import Row, notation, point_words, reasons


def show_explanation(example: Example) -> None:
    screen, proof = console(), example.proof
    introduced: set[Definition] = set()
    screen.print(text(": ".join(filter(None, (proof.name, proof.title))), "bold"))
    statement = [("statement", pretty(proof.claim.formula)), ("given", ", ".join(map(pretty, proof.claim.given)))]
    show_rows(screen, [*statement, *_notation(proof.claim.formula, introduced)])
    screen.print()
    show_rows(screen, [("idea", proof.idea), ("example", point_words(example.at))])
    for step, worked in example.steps.items():
        _show_step(screen, step, worked, introduced)
    screen.print()


def _show_step(screen: Console, step: Step, worked: StepExample, introduced: set[Definition]) -> None:
    screen.print()
    screen.print(text(step.id, "bold") + text(f"  by {reasons(step)}", "dim"))
    formula, own = step.claim.formula, step.claim.given[len(step.proof.given) :]
    rows = [("why", step.why), ("given", ", ".join(map(pretty, own)))]
    if step.chain:
        left, right = map(pretty, step.claim.sides)
        rows += [("", left), ("", f"= {right}")]
    else:
        rows.append(("", pretty(formula)))
    show_rows(screen, [*rows, *_notation(formula, introduced), ("value", _outcome(worked))])


def _notation(term: Term, introduced: set[Definition]) -> Iterator[Row]:
    return (("where", pretty(equation)) for equation in notation([term], introduced))


def _outcome(worked: StepExample) -> str:
    if worked.skipped:
        return f"none: {worked.skipped}"
    at = f", at {point_words(worked.at)}" if worked.at else ""
    sides = list(dict.fromkeys(map(_shown, worked.sides)))
    if worked.status.is_fault:
        return f"{worked.status.upper()}{at}" + "".join(
            f"; {side} side {value}" for side, value in zip(("left", "right"), map(_shown, worked.sides), strict=False)
        )
    if len(sides) == 1:
        return f"{sides[0]} on both sides{at}"
    return (
        f"{sides[0]} on the left, {sides[1]} on the right{at}"
        if sides
        else f"{'undecided' if worked.status == 'undecided' else 'true'}{at}"
    )


def _shown(value: Value) -> str:
    return pretty(value.term) if value.term is not None else value.text or value.note
