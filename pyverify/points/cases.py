"""The cases of a claim: values of its whole numbers and sequences that pass the hypotheses about them alone.

Real variables and function variables are left out. A real sequence is given as a tuple of variables, `a[1]`, `a[2]`...
Hypotheses that mention any of these are not looked at. `candidates` says what lies within a size.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from pyverify.language.claims import Claim
from pyverify.language.sorts import Sort
from pyverify.language.vocabulary import Naturals
from pyverify.points.candidates import Wholes, longest_order, widest_box
from pyverify.points.choices import Case, Choice, choices, is_about_wholes, is_true

DEFAULT_SIZE = 7
_MOST_LISTINGS, _LONGEST_KEPT = 24, 20_000


def cases(claim: Claim, size: int = DEFAULT_SIZE) -> Iterator[Case]:
    """Every case up to a size, once each, smallest first. Raises `OutOfReach` if a hypothesis does."""
    return chain.from_iterable(cases_of_size(claim, each) for each in range(size + 1 if choices(claim) else 1))


def cases_of_size(claim: Claim, size: int) -> Iterator[Case]:
    """The cases that this size adds to the one before."""
    if plan := choices(claim):
        yield from _listing(plan, size) or _listed(plan, size)
    elif size == 0 and all(is_true(condition, {}) for condition in claim.given if is_about_wholes(condition)):
        yield {}


@lru_cache(maxsize=_MOST_LISTINGS)
def _listing(plan: tuple[Choice, ...], size: int) -> list[Case]:
    """All the cases of one size, once they have been gone through: neighbouring steps mostly have the same."""
    return []


def _listed(plan: tuple[Choice, ...], size: int) -> Iterator[Case]:
    found = []
    for case in _Listing(plan, size, checked=True).completions({}):
        if case is not None:
            found.append(case)
            yield case
    if len(found) <= _LONGEST_KEPT:
        _listing(plan, size)[:] = found


class _Listing:
    """The cases in which no value exceeds the size and one reaches it. Unless `checked`, only bounds are heeded."""

    def __init__(self, plan: Sequence[Choice], size: int, *, checked: bool) -> None:
        self._plan, self._size, self._checked = plan, size, checked
        self._known: dict[tuple[Any, ...], list[tuple[Any, bool] | None]] = {}
        self._seen = [
            choice.depends_on.union(*(check.free for check in choice.checks if checked)) - {choice.variable}
            for choice in plan
        ]

    def completions(self, case: Case, reached: bool = False) -> Iterator[Case | None]:
        """None marks each dead end."""
        variable, is_last = self._plan[len(case)].variable, len(case) + 1 == len(self._plan)
        for option in self._options(case, 0 if reached or not is_last else self._size):
            if option is None:
                yield None
            elif is_last:
                yield {**case, variable: option[0]}
            else:
                yield from self.completions({**case, variable: option[0]}, reached or option[1])

    def _options(self, case: Case, least: int) -> Iterable[tuple[Any, bool] | None]:
        """The next variable's values, each with whether it reaches the size. They depend on few of the others."""
        key = (len(case), least, *map(case.get, self._seen[len(case)]))
        return self._known[key] if key in self._known else self._found(case, least, key)

    def _found(self, case: Case, least: int, key: tuple[Any, ...]) -> Iterator[tuple[Any, bool] | None]:
        choice, found = self._plan[len(case)], list[tuple[Any, bool] | None]()
        candidates = choice.candidates(case)
        for grade in range(least, self._size + 1):
            for value in candidates.of_size(grade) if candidates else ():
                is_admitted = not self._checked or choice.admits({**case, choice.variable: value})
                found.append((value, grade == self._size) if is_admitted else None)
                yield found[-1]
        self._known[key] = found


def count(claim: Claim, size: int = DEFAULT_SIZE, limit: int = 100_000) -> int:
    """An upper estimate of the number of cases, which skips the costlier hypotheses and stops at `limit`."""
    if not (plan := choices(claim)):
        return 1
    if size >= limit:
        return limit
    sizes = (_Listing(plan, each, checked=False).completions({}) for each in range(size + 1))
    return sum(1 for _ in islice(chain.from_iterable(sizes), limit))


def extent(claim: Claim, size: int = DEFAULT_SIZE) -> str:
    """In words, what the cases up to a size cover; empty if the claim has just one."""
    plan = choices(claim)
    lengths = {choice.domain.parts[0] for choice in plan if choice.domain}
    words = (_reach(choice, size) for choice in plan if choice.variable not in lengths)
    return ", ".join(dict.fromkeys(filter(None, words)))


def _reach(choice: Choice, size: int) -> str:
    name, domain = choice.variable.name, choice.domain
    if choice.variable.sort is Sort.INTEGER:
        return _whole_reach(choice, size)
    length = str(domain.parts[0]) if domain else f"length({name})"
    if domain and not domain.parts[0].free and domain.name != "tuples":
        return f"every {name}"
    if choice.variable.sort is Sort.REAL_TUPLE or (choice.family and choice.family.are_orders):
        return f"{length} <= {longest_order(size)}" if not domain or domain.parts[0].free else ""
    if domain and domain.name != "tuples":
        return f"{length} <= {size}"
    box = widest_box(size)
    if domain and domain.parts[1] is Naturals:
        return (
            f"sum({name}) <= {size}"
            + f" or {name} in {{1..{box}}}^{length}, {length} <= {box}" * choice.is_only_sequence
        )
    return f"{name} of weight <= {size}"


def _whole_reach(choice: Choice, size: int) -> str:
    name = choice.variable.name
    if choice.is_relative:
        is_enclosed = len({bound.multiple(choice.variable) > 0 for bound in choice.bounds}) == 2
        return "" if is_enclosed else f"the {size + 1} values of {name} nearest 0"
    candidates = choice.candidates({})
    if not isinstance(candidates, Wholes) or (candidates.low is not None and candidates.low == candidates.high):
        return ""
    low, high = candidates.within(size)
    cuts_below, cuts_above = low - 1 in candidates, high + 1 in candidates
    if cuts_below and cuts_above:
        return f"|{name}| <= {high}"
    return f"{name} <= {high}" if cuts_above else f"{name} >= {low}" if cuts_below else f"every {name}"
