"""Whether a link whose sides differ looks like plain algebra. Every doubt goes to the author."""

import re
from contextlib import suppress
from fractions import Fraction

from pyverify.documents.atoms import Atom, readable
from pyverify.documents.context import Context, formulas_of
from pyverify.evaluate import OutOfReach
from pyverify.language import Eq
from pyverify.language.claims import Claim
from pyverify.language.sorts import NUMBERS, TUPLES, Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import Number, Term, Variable
from pyverify.points.admissible import GENERIC
from pyverify.points.compare import Point, failure_at, is_admissible
from pyverify.points.suspects import Suspects

_SUPPOSING = re.compile(
    r"\b(?:solv\w*|solutions?|roots?|if|iff|when(?:ever)?|unless|suppos\w*|assum\w*|conditions?|constraints?|requir\w*"
    r"|satisf\w*|such that|subject to|provided|set|setting|equat(?:e|ing)|(?:the|an|this) equations?\W*$|let|defin\w*"
    r"|fixed points?|equilibri\w*|stationary|steady|critical|intersect\w*|balanc\w*|find|seek|need|must|want"
    r"|not|wrong|false|mistake\w*|incorrect\w*|modulo|characteristic|matri\w*|operators?|approximat\w*)\b",
    re.IGNORECASE,
)
_WHOLE = (14, 22, 34, 46, 58, 74)  # even and far apart, for links that hold only at whole numbers or in some order


def defines(subject: Atom) -> str:
    return f"a definition of {readable(subject.key)}, or a fact about it"


def excuse(context: Context, claim: Claim) -> str:
    """Why the link may be right though its sides differ, if there is any reason."""
    link, left, right = context.link, context.written.left, context.written.right
    if right.lone and not link.place:
        return defines(right.lone)
    if link.sign != "=":
        return "it needs context: an inequality rests on what is known of its variables"
    if link.note:
        return "it needs context: a note on its sign gives a reason"
    if claim.has_functions or {atom for atom in left.atoms if atom.is_unknown} != {
        a for a in right.atoms if a.is_unknown
    }:
        unknown = next(atom for atom in (*left.atoms, *right.atoms) if atom.is_unknown)
        return f"it needs context: what {readable(unknown.key)} is"
    if re.search(r"\d\.\d", link.latex):
        return "it needs context: its decimals may be rounded"
    names = {variable.name for variable in claim.variables if variable.sort in NUMBERS}
    stems = [variable.name.rstrip("_") for variable in claim.variables if variable.sort in TUPLES]
    if summary := next((name for stem in stems for name in (stem, f"{stem}_bar") if name in names), None):
        return f"it needs context: {summary} may sum up the entries beside it"
    if one_sided := _one_sided(claim):
        return f"it needs context: only one side depends on {', '.join(readable(each.name) for each in one_sided)}"
    if constraints := context.constraints():
        return f"it needs context: its variables may be tied by {constraints[0].location}"
    if not link.place and claim.variables and _may_be_a_condition(context):
        return "it needs context: it may be an equation to solve"
    return ""


def _may_be_a_condition(context: Context) -> bool:
    """Of the first link of a chain. A later one restates a member, which only an identity does."""
    statement = context.link.statement
    if len(statement.signs) > 1:
        return False
    if (after := context.next) and after.introduction == statement.introduction and after.is_displayed:
        members = formulas_of(after)
        if after.is_aside or (members and members[0].lone in context.atoms):  # The display goes on to solve it.
            return True
    return statement.is_aside or bool(_SUPPOSING.search(statement.sentence))


def _one_sided(claim: Claim) -> list[Variable]:
    """The variables that one side lacks, and that do not cancel from the other."""
    left, right = claim.sides
    point = next(Suspects(claim, quick=True).typical())
    lonely = [
        (each, left if each in left.free else right) for each in claim.variables if each in left.free ^ right.free
    ]
    return [variable for variable, side in lonely if _depends(side, variable, point)]


def _depends(side: Term, variable: Variable, point: Point) -> bool:
    if variable.sort not in NUMBERS:
        return True
    other = point[variable] + (1 if variable.sort is Sort.INTEGER else Fraction(1, 97))
    with suppress(OutOfReach):
        return failure_at(Claim(Eq(side, substitute(side, {variable: Number(other)}))), point) is not None
    return True


def is_false_everywhere(claim: Claim) -> bool:
    """Whether the sides also differ at small, large and whole values, in rising and in falling order."""
    base = next(Suspects(claim, quick=True).typical())
    reals = [variable for variable in claim.variables if variable.sort is Sort.REAL]
    for values in (GENERIC, GENERIC[::-1], _WHOLE, _WHOLE[::-1], [share + 1 for share in GENERIC]):
        point = {**base, **{variable: Fraction(values[at % len(values)]) for at, variable in enumerate(reals)}}
        with suppress(OutOfReach):
            if is_admissible(claim, point) and failure_at(claim, point) is None:
                return False
    return True
