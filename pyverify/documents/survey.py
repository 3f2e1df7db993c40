"""A link that nobody has claimed: proved under the conditions that go without saying, suspect, or left alone."""

import re
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from pyverify.check.findings import Findings
from pyverify.check.verdicts import Verdict
from pyverify.documents.atoms import formula_of, masked
from pyverify.documents.context import Context, Version, formulas_of
from pyverify.documents.links import Document, Link, Statement
from pyverify.documents.suspicion import defines, excuse, is_false_everywhere
from pyverify.documents.tacit import under_conditions, with_convergence, with_positives
from pyverify.documents.verdicts import LinkVerdict, Remark
from pyverify.engines import calls
from pyverify.errors import InputError
from pyverify.evaluate import OutOfReach
from pyverify.evidence import Evidence, Status
from pyverify.language.claims import Claim
from pyverify.language.read.reader import Ambiguous, Forked, Reading, read_claim
from pyverify.language.terms import Term, Variable
from pyverify.points.compare import failure_at_admissible, has_infinite_part, is_admissible
from pyverify.points.fillings import filled, fillings
from pyverify.points.suspects import Suspects

MOST_GOALS = 60  # for one search; a link in a derivation is a small step
MOST_SEARCHES = 4  # for one link
NEAR = 60  # statements on each side of a link that are its context

_ORDER = re.compile(r"(?:\\tilde)?(?:\\mathcal)?(?:[Oo]|\\(?:Theta|[Oo]mega))(?:_\w)?\(\)?")
_MET = Evidence("hypotheses", Status.UNDECIDED, "they can be met", {"models": 1})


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
    UNKNOWN = auto()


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
        self.differing: list[Reading] = []  # the readings of the link as it is written
        self.tied: list[tuple[Reading, Version]] = []  # those that differ even with what ties the atoms together
        self.is_in_doubt = False  # whether one of those readings could not be evaluated

    def verdict(self) -> LinkVerdict:
        if any(_ORDER.fullmatch(atom.head) for atom in self.context.atoms):
            return self._skipped("it needs context: an order such as O(n) is no one value")
        unread = None
        for version in self.context.versions():
            try:
                if found := self._proved(version):
                    return found
            except InputError as error:
                unread = error if version is self.context.written else unread
        if repeated := self.context.repeated:
            return self._skipped(f"it repeats {repeated.location}")
        if self.agreeing and (found := self._tested(*self.agreeing[0])):
            return found
        if subject := self.context.subject:
            return self._skipped(defines(subject))
        if unread:
            raise unread
        if self.is_in_doubt or self.agreeing or not self.differing:
            return self._skipped("not decided: no proof was found, and no clear difference between the sides")
        return self._suspected(*(self.tied[0] if self.tied else (self.differing[0], self.context.written)))

    def _skipped(self, reason: str) -> LinkVerdict:
        return LinkVerdict(self.link, Remark.SKIPPED, reason=reason)

    def _proved(self, version: Version) -> LinkVerdict | None:
        """A search is spent only on a claim that holds at a point, or cannot be evaluated there."""
        if version is self.context.written and self.context.subject not in (None, *version.right.atoms):
            return None
        for reading in self._readings(version):
            looks: dict[_Look, Reading] = {}
            for claim in under_conditions(reading.claim):
                look, claims = _look(claim)
                looks[look] = replace(reading, claim=claim)
                for each, _ in zip(claims, self.searches, strict=False):
                    found = _weighed(replace(reading, claim=each), _MET, calls.prove(each, most_goals=MOST_GOALS))
                    if found.status is Status.PROVED:
                        return LinkVerdict(self.link, found.status, found, using=version.using)
            self._remember(looks, version)
        return None

    def _remember(self, looks: dict[_Look, Reading], version: Version) -> None:
        if _Look.AGREES in looks:
            self.agreeing.append((looks[_Look.AGREES], version))
        elif version is self.context.written or (version.values and version.atoms <= self.context.atoms):
            if _Look.DIFFERS not in looks:
                self.is_in_doubt = True
            elif version.values:
                self.tied.append((looks[_Look.DIFFERS], version))
            else:
                self.differing.append(looks[_Look.DIFFERS])

    def _tested(self, reading: Reading, version: Version) -> LinkVerdict | None:
        hunt = calls.glance if has_infinite_part(reading.claim.formula) else calls.hunt
        seen = _weighed(reading, hunt(reading.claim), calls.brief_fuzz(reading.claim))
        return LinkVerdict(self.link, seen.status, seen, using=version.using) if seen.status is Status.TESTED else None

    def _suspected(self, reading: Reading, version: Version) -> LinkVerdict:
        if reason := excuse(self.context, reading.claim):
            return self._skipped(reason)
        for advice, rival in (rival for each in (*self.differing, reading) for rival in each.rivals):
            if _look(with_positives(rival.claim))[0] is _Look.AGREES:
                return self._skipped(f"it has another reading: {advice}")
        if not all(is_false_everywhere(each.claim) for each in self.differing):
            return self._skipped("it needs context: it holds for some values and not for others")
        for claim in (with_positives(reading.claim), reading.claim):  # A positive witness is the more convincing.
            if (seen := _weighed(replace(reading, claim=claim), calls.glance(claim))).status is Status.REFUTED:
                return LinkVerdict(self.link, Remark.SUSPECT, seen, using=version.using)
        return self._skipped("it needs context: a side has no value at some points")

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
    return replace(reading, claim=filled(reading.claim, values), assumed=tuple(notes))


def _look(claim: Claim) -> tuple[_Look, list[Claim]]:
    """What a typical point shows, and the forms of the claim to search for. The point meets their conditions."""
    functions = fillings(claim)[0] if claim.has_functions else {}
    example, worthy = filled(claim, functions), list[Claim]()
    with suppress(OutOfReach):
        point = next(Suspects(example, quick=True).typical(), None)
        if point is not None and is_admissible(example, point):
            worthy.append(claim)
            if witness := failure_at_admissible(example, point):
                return _Look.UNKNOWN if witness.cause else _Look.DIFFERS, []
            if (converging := with_convergence(claim)) != claim and is_admissible(filled(converging, functions), point):
                worthy.append(converging)
            return _Look.AGREES, worthy
    return _Look.UNKNOWN, worthy


def _weighed(reading: Reading, *evidence: Evidence) -> Verdict:
    findings = Findings(reading.claim)
    findings.evidence = {found.engine: found for found in evidence}
    return replace(findings.verdict(), assumed=reading.assumed)
