"""A link that nobody has claimed: proved under the conditions that go without saying, suspect, or left alone."""

import time
from dataclasses import dataclass, replace
from enum import Enum, auto

from pyverify.check.findings import Findings
from pyverify.check.verdicts import Verdict
from pyverify.documents.atoms import formula_of, masked
from pyverify.documents.context import Context, Version, formulas_of
from pyverify.documents.links import Document, Link, Statement
from pyverify.documents.suspicion import excuse, is_false_everywhere
from pyverify.documents.tacit import under_conditions
from pyverify.documents.verdicts import LinkVerdict, Remark
from pyverify.engines import calls
from pyverify.errors import InputError
from pyverify.evaluate import OutOfReach
from pyverify.evidence import Evidence, Status
from pyverify.language.claims import Claim
from pyverify.language.read.reader import Ambiguous, Forked, Reading, read_claim
from pyverify.language.terms import Term, Variable
from pyverify.points.compare import failure_at_admissible, is_admissible
from pyverify.points.fillings import filled, fillings
from pyverify.points.suspects import Suspects

MOST_GOALS = 60  # for one search; a link in a derivation is a small step
MOST_SEARCHES = 4  # for one link
NEAR = 60  # statements on each side of a link that are its context


@dataclass(frozen=True)
class Question:
    """A link and the statements around it, the nearest first, as a worker gets them."""

    link: Link
    earlier: list[Statement]
    later: list[Statement]


def question_on(link: Link, document: Document) -> Question:
    statements = document.statements
    at = next((at for at, each in enumerate(statements) if each is link.statement), 0)
    return Question(link, statements[max(at - NEAR, 0) : at][::-1], statements[at + 1 : at + 1 + NEAR])


class _Look(Enum):
    """What one point shows."""

    AGREES = auto()
    DIFFERS = auto()
    NO_VALUE = auto()
    UNSEEN = auto()  # the point meets the conditions, but a side is out of reach
    NO_POINT = auto()


def survey(question: Question) -> LinkVerdict:
    start = time.perf_counter()
    try:
        found = _Survey(question).verdict()
    except InputError as error:
        return LinkVerdict(question.link, Remark.SKIPPED, reason=f"could not be read: {error}")
    if found.verdict is None:
        return found
    return replace(found, verdict=replace(found.verdict, seconds=time.perf_counter() - start))


class _Survey:
    def __init__(self, question: Question) -> None:
        self.link, self.context = question.link, Context(question.link, question.earlier, question.later)
        self.searches = iter(range(MOST_SEARCHES))
        self.agreeing: list[tuple[Reading, Version]] = []  # at a point, and not proved
        self.differing: list[Reading] = []  # the readings of the link as it is written, while all of them differ
        self.tied: tuple[Reading, Version] | None = None  # it differs even with what ties its atoms together
        self.is_in_doubt = False

    def verdict(self) -> LinkVerdict:
        unread = None
        for version in self.context.versions():
            try:
                if found := self._proved(version):
                    return found
            except InputError as error:
                unread = unread or (error if version is self.context.written else None)
        if repeated := self.context.repeated:
            return self._skipped(f"it repeats {repeated.location}")
        for reading, version in self.agreeing[:1]:
            if (seen := _weighed(reading, calls.hunt(reading.claim))).status in (Status.TESTED, Status.EXACT):
                return LinkVerdict(self.link, seen.status, seen, using=version.using)
        if self.context.subject:
            return self._skipped(excuse(self.context))
        if unread:
            raise unread
        if self.is_in_doubt or self.agreeing or not self.differing:
            return self._skipped("not decided: no proof was found, and the sides could not be told apart")
        if reason := excuse(self.context, (self.tied[0] if self.tied else self.differing[0]).claim):
            return self._skipped(reason)
        if not all(is_false_everywhere(reading.claim) for reading in self.differing):
            return self._skipped("it needs context: it holds for some values and not for others")
        reading, version = self.tied or (self.differing[0], self.context.written)
        seen = _weighed(reading, calls.glance(reading.claim))
        if seen.status is not Status.REFUTED:
            return self._skipped("it needs context: a side has no value at some points")
        return LinkVerdict(self.link, Remark.SUSPECT, seen, using=version.using)

    def _skipped(self, reason: str) -> LinkVerdict:
        return LinkVerdict(self.link, Remark.SKIPPED, reason=reason)

    def _proved(self, version: Version) -> LinkVerdict | None:
        is_written = version is self.context.written
        if is_written and self.context.subject and self.context.subject not in version.right.atoms:
            return None
        for reading in self._readings(version):
            looks = {}
            for claim in under_conditions(reading.claim):
                look = looks[claim] = _look(claim)
                if look in (_Look.AGREES, _Look.UNSEEN) and next(self.searches, None) is not None:
                    met = Evidence("hypotheses", Status.UNDECIDED, "they can be met", {"models": 1})
                    found = _weighed(replace(reading, claim=claim), met, calls.prove(claim, most_goals=MOST_GOALS))
                    if found.status is Status.PROVED:
                        return LinkVerdict(self.link, found.status, found, using=version.using)
            agreeing = [claim for claim, look in looks.items() if look is _Look.AGREES]
            differing = [claim for claim, look in looks.items() if look is _Look.DIFFERS]
            self.agreeing += [(replace(reading, claim=claim), version) for claim in agreeing[-1:]]
            if is_written:
                self.differing += [replace(reading, claim=claim) for claim in differing[-1:]]
                self.is_in_doubt |= not differing
            elif version.values and version.atoms <= self.context.atoms:
                self.is_in_doubt |= not differing
                self.tied = self.tied or next(
                    ((replace(reading, claim=each), version) for each in differing[::-1]), None
                )
        return None

    def _readings(self, version: Version) -> list[Reading]:
        premise = formulas_of(version.premise) if version.premise else []
        stated = [formula_of(condition) for condition in self.link.conditions]
        names = masked([version.left, version.right, *premise[:1], *premise[-1:], *stated])
        left, right, *rest = names.texts
        given = [f"${rest[0]} = {rest[1]}$"] if premise else []

        def read(conditions: list[str]) -> list[Reading]:
            try:
                reading = read_claim(f"${left} {self.link.sign} {right}$", [*given, *conditions], (), names.functions)
            except Forked as fork:
                note = f"this is one of its {len(fork.readings)} readings"
                return [replace(each, assumed=(*each.assumed, note)) for each in fork.readings]
            except Ambiguous as doubt:
                self.is_in_doubt |= doubt.narrow is None
                return [doubt.wide, *filter(None, [doubt.narrow])]
            return [reading]

        try:
            readings = read([f"${text}$" for text in rest[2 * bool(premise) :]])
        except InputError as error:
            if not stated:
                raise InputError(_unmasked(str(error), names.shown)) from None
            self.is_in_doubt, readings = True, read([])
        return [_named(reading, names.shown) for reading in readings]


def _unmasked(text: str, shown: dict[str, str]) -> str:
    for name, words in shown.items():
        text = text.replace(rf"{{\mathrm{{{name}}}}}", words).replace(name, words)
    return text


def _named(reading: Reading, shown: dict[str, str]) -> Reading:
    """With each unknown under the author's own words for it."""
    taken = {variable.name for variable in reading.claim.variables}
    unknowns = [each for each in reading.claim.variables if each.name in shown]
    values: dict[Variable, Term] = {
        each: Variable(shown[each.name], each.sort) for each in unknowns if shown[each.name] not in taken
    }
    notes = [_unmasked(note, shown) for note in reading.assumed]
    if unknowns:
        notes.append(f"{', '.join(shown[each.name] for each in unknowns)} may have any value")
    return Reading(filled(reading.claim, values), tuple(notes))


def _look(claim: Claim) -> _Look:
    if claim.has_functions:
        claim = filled(claim, fillings(claim)[0])
    if (point := next(Suspects(claim, quick=True).typical(), None)) is None:
        return _Look.NO_POINT
    is_met = False
    try:
        is_met = is_admissible(claim, point)
        witness = failure_at_admissible(claim, point) if is_met else None
    except OutOfReach:
        return _Look.UNSEEN if is_met else _Look.NO_POINT
    if not is_met:
        return _Look.NO_POINT
    return _Look.AGREES if witness is None else _Look.NO_VALUE if witness.cause else _Look.DIFFERS


def _weighed(reading: Reading, *evidence: Evidence) -> Verdict:
    findings = Findings(reading.claim)
    findings.evidence = {found.engine: found for found in evidence}
    return replace(findings.verdict(), assumed=reading.assumed)
