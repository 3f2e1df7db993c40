"""A worked example in the terminal: the idea, then each step with its reason, its notation and its value."""

from collections.abc import Iterator

from rich.console import Console

from pyverify.check.evidence import Status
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
    values = list(map(_shown, worked.sides))
    if not values:
        outcome = "true" if worked.status in (Status.EXACT, Status.TESTED) else worked.status
    elif values[0] == values[1] and not worked.status.is_fault:
        outcome = f"{values[0]} on both sides"
    else:
        outcome = f"{values[0]} on the left, {values[1]} on the right"
    at = f", at {point_words(worked.at)}" if worked.at else ""
    return f"{'THE STEP FAILS: ' * worked.status.is_fault}{outcome}{at}"


def _shown(value: Value) -> str:
    return pretty(value.term) if value.term is not None else value.text or value.note
