"""What to tell the user of a search that failed: what is left to show, and what to try next.

This asks z3 next to nothing that the search has not asked, since a new question may stall.
"""

from itertools import pairwise, zip_longest

from pyverify.conditions.domains import is_finite, requirements
from pyverify.conditions.encoding import expanded
from pyverify.language import Eq
from pyverify.language.matching import head
from pyverify.language.printer import pretty
from pyverify.language.records import Must, meaning_of, needs_of
from pyverify.language.sorts import NUMBERS, OPPOSITE
from pyverify.language.substitution import alike, replace
from pyverify.language.terms import TRUE, Binder, Call, Number, Op, Term, Variable
from pyverify.search.forms import total, without_common
from pyverify.search.ranges import unmatched
from pyverify.search.rewriting import binders
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import ARITHMETIC
from pyverify.search.tactic import shape

LONGEST = 140  # characters in a formula that is still worth reading in a message
MOST_NAMED = 3  # functions, in a list of those that algebra could not relate


def diagnosis(root: Scope) -> str:
    """One line on the search that started in this scope."""
    trace = root.search.trace
    scope = min(trace.stuck, key=lambda stuck: sum(map(_length, (_goal(stuck), *_cases(stuck, root)))), default=root)
    goal, citation = _goal(scope), _unused_citation(root)
    doubt = None if citation else _without_value(goal, scope)
    # Of a series on one side only, it is the value that is wanted first, and not that it converges.
    if doubt and (not _is_infinite(doubt[0]) or (head(goal) == "eq" and not unmatched(*goal.parts))):
        return _on_value(*doubt, root)
    if scope is root:
        cause = "the search reached its limit" if trace.is_exhausted else "no method applies"
        return citation or f"{cause}. Try a line in between"
    goal = _cancelled(_as_written(goal, root))
    text, obstacle = _text(goal, root), citation or _obstacle(goal, root)
    return f"left to show{_where(scope, root)}: {text}; {obstacle}" if text else obstacle


def _goal(scope: Scope) -> Term:
    assert scope.needed is not None
    return Eq(*scope.needed.parts) if head(scope.needed) == "same" else scope.needed


def _length(term: Term) -> int:
    return 1 + sum(map(_length, term.parts))


# Terms for the user.


def _text(term: Term, root: Scope) -> str:
    """A term as the user would write it; nothing if it is too long, or holds a name that the search made up."""
    if not term.is_plain or any(isinstance(part, Variable) and part.name[0] in "#?" for part in term.walk()):
        return ""
    return text if len(text := pretty(_neat(_as_written(term, root)))) <= LONGEST else ""


def _as_written(term: Term, root: Scope) -> Term:
    """The term with the claim's abbreviations and definitions back in, wherever they are still whole."""
    for part in _goal(root).walk():
        if (isinstance(part, Call) or meaning_of(part)) and (meaning := expanded(part)).parts:
            term = replace(term, meaning, part) if part.sort.fits(meaning.sort) else term
    return term


def _neat(term: Term) -> Term:
    """Without the ones, zeros and brackets that rewriting leaves behind."""
    match term := term.rebuild(*map(_neat, term.parts)) if term.parts else term:
        case Op("add" | "sub" as sign, (Number(a), Number(b))):
            return Number(a + b if sign == "add" else a - b)
        case Op("mul", (Number(1), rest)) | Op("mul" | "div" | "pow", (rest, Number(1))):
            return rest
        case Op("div", (Number(0) as zero, Number())):
            return zero
        case Op("add", (Number(0), rest)) | Op("add" | "sub", (rest, Number(0))):
            return rest
        case Op("add", (first, Op("neg", (second,)))):
            return _neat(first - second)
        case Op("add", (first, Op("add" | "sub", (second, third)) as bracket)):
            return bracket.rebuild(_neat(first + second), third)
        case Op("not", (Op(name, parts),)) if name in OPPOSITE:
            return Op(OPPOSITE[name], *parts)
    return term


def _cancelled(goal: Term) -> Term:
    """An equation without the terms that its sides share."""
    if head(goal) != "eq" or goal.parts[0].sort not in NUMBERS:
        return goal
    ours, theirs = map(_added_terms, goal.parts)
    rest = without_common(ours, theirs)
    return Eq(*map(total, rest)) if any(rest) and len(rest[0]) < len(ours) else goal


def _added_terms(term: Term) -> list[Term]:
    match term:
        case Op("add" | "sub" as sign, (first, second)):
            return _added_terms(first) + (_added_terms(second) if sign == "add" else [-second])
    return [term]


def _cases(scope: Scope, root: Scope) -> list[Term]:
    """What the scope assumes beyond the claim's hypotheses. A case that leaves one value is given as that value."""
    proved, cases = {fact.formula for fact in scope.facts}, []
    for case, following in pairwise((*scope.given, TRUE)):
        if case.is_plain and case not in proved and case not in root.given:
            is_sharpened = following in proved and head(following) == "eq" and not _says_defined(following)
            cases.append(following if is_sharpened and case.free == following.free else case)
    return list(dict.fromkeys(cases))


def _where(scope: Scope, root: Scope) -> str:
    cases = _cases(scope, root)
    for case in list(cases):
        others = [other for other in cases if other is not case and other.free == case.free]
        if len(case.free) == 1 and others and root.only(*others).holds(case):  # as n > 0 does, beside n > 1
            cases.remove(case)
    texts = (_text(case, root) or "a further condition holds" for case in cases)
    return f" where {' and '.join(texts)}" if cases else ""


def _says_defined(formula: Term) -> bool:
    return head(formula) == "eq" and alike(*formula.parts)


def _noun(binder: Term) -> str:
    assert isinstance(binder, Binder)
    nouns = {"expect": "expectation", "approach": "limit", "sum": "series" if _is_infinite(binder) else "sum"}
    return f"the {nouns.get(binder.kind, binder.kind)}"


# What stood in the way.


def _unused_citation(root: Scope) -> str:
    trace = root.search.trace
    for name in (hint.name for hint in root.hints if hint.is_equation and hint.name not in trace.applied):
        if name in trace.unmet:
            instance, scope = trace.unmet[name]
            for missing in (each for each in instance.given if each.is_plain and not attempt(scope.prove, each)):
                if _says_defined(missing):
                    text = f"{_text(missing.parts[0], root) or 'a term'} has a value"
                else:
                    text = _text(missing, root) or "a hypothesis holds"
                return (
                    f"“{name}” applies only if {text}, which could not be shown{_where(scope, root)}. "
                    "Try showing that in an earlier step, or fix the fact's variables with .at"
                )
        if head(root.needed) == "eq":
            return f"“{name}” was not matched. Try fixing its variables with .at, or a line in between"
    return ""


def _is_infinite(term: Term) -> bool:
    return isinstance(term, Binder) and term.sort in NUMBERS and not is_finite(term.domain)


def _without_value(term: Term, scope: Scope) -> tuple[Term, Scope] | None:
    """An innermost part that is not known to have a value, and the scope there. Series and the like come last."""
    if scope.is_defined(term) or scope.known.is_contradictory():
        return None
    match term:
        case Binder(_, _, domain, _):
            _, body, inner = scope.enter(term)
            parts = [(domain, scope), (body, inner)]
        case Op("if", (condition, yes, no)):
            parts = [(condition, scope), (yes, scope.assuming(condition)), (no, scope.assuming(~condition))]
        case Op("and" | "or" as name, (first, second)):
            parts = [(first, scope), (second, scope.assuming(first if name == "and" else ~first))]
        case _:
            parts = [(part, scope) for part in term.parts]
    doubts = filter(None, (_without_value(*part) for part in parts))
    return min(doubts, key=lambda doubt: _is_infinite(doubt[0]), default=(term, scope))


def _on_value(part: Term, scope: Scope, root: Scope) -> str:
    where, text = _where(scope, root), _text(part, root)
    if _is_infinite(part):
        subject, verb = (
            f"{_noun(part)} {text}".strip(),
            "exists" if shape(part) in ("limit", "approach", "derivative") else "converges",
        )
        return f"could not show that {subject} {verb}{where}. Try going on to a closed form, or assume it with Defined"
    start = f"could not show that {text or 'a term'} has a value{where}"
    if isinstance(part, Call) and part.definition.is_recursive:
        return f"{start}. Try proving by induction that the recursion ends"
    if isinstance(part, Op) and (lack := _lack(part, scope, root)):
        return f"{start}: {lack}. Try showing that in an earlier step, or assume it"
    return f"{start}. Try a hypothesis that says so"


def _lack(part: Op, scope: Scope, root: Scope) -> str:
    """The first thing that an operation asks of its arguments, and that was not shown."""
    for ways, need in zip_longest(requirements(part), needs_of(part)):
        if ways and not any(map(scope.holds, ways)):
            if need and need.must is Must.NO_POLE and not need.unless and (text := _text(need.term, root)):
                return f"it needs {text} ∉ {{0, −1, −2, …}}"
            # The last way to meet a requirement is the most general one.
            if not _says_defined(ways[-1]) and (text := _text(ways[-1], root)):
                return f"it needs {text}"
    return ""


def _obstacle(goal: Term, root: Scope) -> str:
    """Why the search stopped at this goal, and what to try."""
    is_equation = head(goal) == "eq"
    if atoms := unmatched(*goal.parts) if is_equation else binders(goal):
        name = _noun(atoms[0]) if len(atoms) == 1 else f"{_noun(atoms[0])} {_text(atoms[0], root)}".strip()
        advice = "citing a result for it" if _is_infinite(atoms[0]) else "an induction, or a line in between"
        return f"no closed form was found for {name}. Try {advice}"
    if not is_equation:
        return "the bounds that are known do not show it. Try proving a simpler bound first, and cite it"
    names = list(dict.fromkeys(filter(None, (_text(part, root) for side in goal.parts for part in _functions(side)))))
    if not names:
        return "algebra does not show it. Check the hypotheses, or try a line in between"
    return f"algebra does not show it. Try citing an identity for {', '.join(names[:MOST_NAMED])}"


def _functions(term: Term) -> list[Term]:
    """The outermost values of functions, other than roots."""
    if head(term) in (*ARITHMETIC, "sqrt"):
        return [function for part in term.parts for function in _functions(part)]
    return [term] if term.parts else []
