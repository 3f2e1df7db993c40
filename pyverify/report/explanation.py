"""A worked example in the terminal: the idea, then each step with its reason, its notation and its value."""

from collections.abc import Iterator

from pyverify.check.verdicts import SideValue
from pyverify.evidence import Status
from pyverify.language.printer import pretty
from pyverify.language.terms import Definition, Term
from pyverify.report.example import Example, StepExample
from pyverify.report.layout import console, show_rows, text
from pyverify.report.wording import Row, conditions, notation, point_words, reasons


def show_explanation(example: Example) -> None:
    screen, proof = console(), example.proof
    introduced: set[Definition] = set()
    screen.print(text(": ".join(filter(None, (proof.name, proof.title))), "bold"))
    statement = [("statement", pretty(proof.claim.formula)), ("given", conditions(proof.claim.given))]
    show_rows(screen, [*statement, *_notation(proof.claim.formula, introduced)])
    screen.print()
    show_rows(screen, [("idea", proof.idea), ("example", point_words(example.at))])
    for before, (step, worked) in zip([None, *example.steps], example.steps.items(), strict=False):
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
        notation = [row for term in (*own, step.claim.formula) for row in _notation(term, introduced)]
        show_rows(screen, [*lines, *notation, ("reason", reasons(step)), ("why", step.why)])
        show_rows(screen, [("value", _outcome(worked))])
    screen.print()


def _notation(term: Term, introduced: set[Definition]) -> Iterator[Row]:
    return (("where", pretty(equation)) for equation in notation([term], introduced))


def _outcome(worked: StepExample) -> str:
    if worked.skipped:
        return f"none: {worked.skipped}"
    values = list(map(_shown, worked.sides))
    if not values:
        outcome = "true" if worked.status in (Status.EXACT, Status.TESTED) else str(worked.status)
    elif values[0] == values[1] and not worked.status.is_fault:
        outcome = f"{values[0]} on both sides"
    else:
        outcome = f"{values[0]} on the left, {values[1]} on the right"
    at = f", at {point_words(worked.at)}" if worked.at else ""
    return f"{'THE STEP FAILS: ' * worked.status.is_fault}{outcome}{at}"


def _shown(value: SideValue) -> str:
    return pretty(value.term) if value.term is not None else value.text or f"({value.note})"
