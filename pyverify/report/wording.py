"""Verdicts in words, as a heading over labelled rows, for the terminal and for pytest's messages."""

import shlex
from collections.abc import Iterable, Mapping

from pyverify.check.citations import Part
from pyverify.check.options import EXAMPLES, Options
from pyverify.check.scripts import shown_path
from pyverify.check.targets import target_of
from pyverify.check.verdicts import ErratumVerdict, ResultVerdict, StepVerdict, Verdict
from pyverify.engines.calls import KERNEL
from pyverify.errors import InputError
from pyverify.evidence import Status
from pyverify.language.claims import Instance, Reason
from pyverify.language.printer import pretty
from pyverify.language.proof import Chain, Induction, Proof, Step
from pyverify.language.show.layout import chained
from pyverify.language.terms import Term
from pyverify.report.text import printable
from pyverify.report.values import with_decimals

Row = tuple[str, str]  # a label and a text; a row without text is not shown
Complaint = tuple[str, list[Row]]
REPRODUCE = "reproduce"


def margin(label: str) -> str:
    return f"  {label:<{len('certificate')}} "  # the longest label


def as_lines(rows: Iterable[Row]) -> list[str]:
    return [printable(margin(label) + text) for label, text in rows if text]


def conditions(given: Iterable[Term]) -> str:
    return ", ".join(map(pretty, chained(given)))


def reasons(step: Step) -> str:
    """What a step follows from. Steps of the same proof go by their ids alone."""
    if isinstance(step, Induction):
        return "induction"
    return ", ".join(dict.fromkeys(_reason(reason, step.proof) for reason in step.by)) or "algebra"


def _reason(reason: Reason, proof: Proof) -> str:
    fact = reason.fact if isinstance(reason, Instance) else reason
    is_own = isinstance(fact, Step | Chain) and fact.proof is proof
    return fact.reason.removeprefix(f"{proof.name} ") if is_own else fact.reason


def typed_point(verdict: Verdict) -> dict[str, str] | None:
    """The witness as `--at` takes it."""
    if verdict.witness is None:
        return None
    from pyverify.points.assignments import show_point  # on demand, since it brings in z3 and the evaluator

    return show_point(verdict.claim, verdict.witness.point)


def point_words(point: Mapping[str, str]) -> str:
    """A list of numbers is put in brackets; a function has its own."""
    shown = {name: f"({text})" if "," in text and "(" not in text else text for name, text in point.items()}
    return ", ".join(f"{name} = {text}" for name, text in shown.items())


def witness_rows(verdict: Verdict) -> list[Row]:
    if verdict.status is Status.VACUOUS:
        return [("cause", f"no values meet {conditions(verdict.claim.given)}")]
    if (witness := verdict.witness) is None:
        return []
    return [
        ("at", point_words(typed_point(verdict) or {})),
        ("left side", with_decimals(witness.lhs)),
        ("right side", with_decimals(witness.rhs)),
        ("cause", witness.cause),
        ("note", verdict.holds_except and f"holds except where {verdict.holds_except}"),
        ("BUG", verdict.internal_error and f"internal error: {verdict.internal_error}. Please report this."),
    ]


def evidence_rows(verdict: Verdict) -> list[Row]:
    return stopped_rows(verdict) + engine_rows(verdict)


def engine_rows(verdict: Verdict) -> list[Row]:
    """How far the engines that evaluate the claim got."""
    others = (found for found in verdict.evidence if found.engine != KERNEL and not found.status.is_fault)
    return [(found.engine, found.summary) for found in others]


def stopped_rows(verdict: Verdict) -> list[Row]:
    """Where the search stopped, a row for each line."""
    return [("" if number else "no proof", line) for number, line in enumerate(verdict.stopped.splitlines())]


def resting(verdict: Verdict) -> str:
    return f"it rests on {', '.join(verdict.rests_on)}" if verdict.rests_on else ""


def flaw(result: ResultVerdict) -> str:
    """Where a proof goes wrong, if its statement is not itself at fault."""
    faulty = [checked.step for checked in result.steps if checked.verdict.status.is_fault]
    if not result.status.is_fault or result.proof.statement in faulty:
        return ""
    if faulty:
        return f"the proof fails at step{'s' * (len(faulty) > 1)} {', '.join(step.id for step in faulty)}"
    names = ", ".join(cited.proof.name for cited in result.cited if cited.status.is_fault)
    return f"the proof fails in {names}, which it cites"


def result_headline(result: ResultVerdict) -> str:
    return ": ".join(filter(None, (result.headline, flaw(result))))


def place(part: Part) -> str:
    return f"{shown_path(part.location.file)}:{part.location.line}"


def shortfall(checked: StepVerdict, required: Status, options: Options) -> Complaint:
    """A step that fails or is too weak: where it is, and its witness or how far it got."""
    step, verdict = checked.step, checked.verdict
    name = "the statement" if step is step.proof.statement else f"step {step.id}"
    heading = f"{place(step)}: {name} of {step.proof.id} is {verdict.headline}"
    if verdict.rests_on:
        return f"{heading}, as {resting(verdict)}", []
    claim = ("claim", pretty(step.claim.formula))
    if not verdict.status.is_fault:
        return heading if required is Status.PROVED else f"{heading} ({required} is required)", [
            claim,
            *evidence_rows(verdict),
        ]
    return heading, [claim, *witness_rows(verdict), (REPRODUCE, command(step.proof, step, verdict, options))]


def missing_erratum(proof: Proof, checked: ErratumVerdict) -> Complaint:
    slip, verdict = checked.erratum, checked.verdict
    heading = f"{place(slip)}: erratum {slip.id} of {proof.id} should be {slip.expect}, but it is {verdict.headline}"
    return heading, witness_rows(verdict) or evidence_rows(verdict)


def command(proof: Proof, part: Part, verdict: Verdict, options: Options) -> str:
    """The command that shows a failure again: at its witness if `--at` can take that, and else by the same search."""
    words = [word for name, text in _repeatable_point(verdict).items() for word in ("--at", f"{name}={text}")]
    if not words:
        words = ["--seed", str(options.seed)] * bool(options.seed) + ["--size", str(options.size)] * bool(options.size)
        words += ["--examples", str(options.examples)] * (options.examples > EXAMPLES)
    return shlex.join(["pyverify", "check", target_of(proof), "--step", part.id, *words])


def _repeatable_point(verdict: Verdict) -> dict[str, str]:
    from pyverify.points.assignments import read_point

    point = (verdict.witness and verdict.witness.is_rational and typed_point(verdict)) or {}
    try:
        return point if point and read_point(verdict.claim, point) else {}
    except InputError:  # an irrational value, say
        return {}
