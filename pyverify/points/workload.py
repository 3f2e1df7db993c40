"""How far a sweep goes, and which of its cases stand for others. Work is counted, never timed, so verdicts repeat."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from pyverify.errors import InputError
from pyverify.evaluate.exact.labels import sees_only_shape
from pyverify.evaluate.exact.structure import entries_seen
from pyverify.language.claims import Claim
from pyverify.language.records import family_of
from pyverify.language.sorts import TUPLES
from pyverify.language.substitution import parts_within
from pyverify.language.terms import Binder, Variable
from pyverify.points.cases import DEFAULT_SIZE, cases_of_size, count
from pyverify.points.choices import Case, choices
from pyverify.points.compare import has_infinite_part, sums_over_a_box, sums_over_sequences

_BUDGET = 800  # in cases of a short claim
_SHORT_COST, _LONG_COST, _SERIES_COST = 1, 2, 16  # of one case
_SHORT = 40  # distinct subterms
_SMALLEST_SIZE = 3  # which is swept whatever it costs
# Sequences show little below this size, so a step of a proof is taken that far on a larger budget.
_TELLING_SIZE, _TELLING_BUDGET = 5, 200_000
_MOST_CASES = 200_000
_LARGEST_SIZE, _LARGEST_SUMMED, _LARGEST_ORDER = 300, 30, 9  # that may be asked for, by what the claim sums over


@dataclass
class Batch:
    """The cases that one size adds: those to compute, and how many they stand for."""

    size: int
    cases: list[Case] = field(default_factory=list)
    covered: int = 0


class Workload:
    def __init__(self, claim: Claim, size: int | None, *, is_step: bool = False) -> None:
        self.claim, self.size = claim, size
        plan, terms = choices(claim), (claim.formula, *claim.given)
        binders = [part for term in terms for part in parts_within(term) if isinstance(part, Binder)]
        self._sums_sequences = sums_over_sequences(claim)
        self._lists_orders, self._lists_box = any(map(_lists_orders, binders)), sums_over_a_box(claim)
        finite_cost = _SHORT_COST if len(set(parts_within(claim.formula))) <= _SHORT else _LONG_COST
        self._cost = _SERIES_COST if has_infinite_part(claim.formula) else finite_cost
        lengths = {choice.domain.parts[0] for choice in plan if choice.domain}
        is_steep = self._lists_orders or self._lists_box
        self._is_budgeted = is_steep or sum(choice.variable not in lengths for choice in plan) > 1
        has_sequences = any(choice.variable.sort in TUPLES for choice in plan)
        self._telling_size = _TELLING_SIZE if is_step and has_sequences else 0
        self.by_shape: list[Variable] = [
            choice.variable
            for choice in plan
            if choice.domain
            and choice.family
            and choice.family.are_blocks
            and all(
                sees_only_shape(term, choice.variable)
                for term in terms
                if term is not choice.variable.in_(choice.domain)
            )
        ]
        if size is not None and plan:
            self._check_size(size)

    def _check_size(self, size: int) -> None:
        largest = _LARGEST_ORDER if self._lists_orders else _LARGEST_SUMMED if self._sums_sequences else _LARGEST_SIZE
        if not 0 <= size <= largest:
            raise InputError(f"a sweep of size {size} is out of reach: choose a size from 0 to {largest} at the most")
        if size > DEFAULT_SIZE and count(self.claim, size, _MOST_CASES) >= _MOST_CASES:
            raise InputError(f"a sweep of size {size} has over {_MOST_CASES:,} cases: choose a smaller size, such as 8")

    def batches(self) -> Iterator[Batch]:
        """Whole sizes, smallest first. Unless a size was asked for, they stop before the one that breaks the budget."""
        work, seen = 0, set[Hashable]()
        for size in range((DEFAULT_SIZE if self.size is None else self.size) + 1 if choices(self.claim) else 1):
            batch, may_stop = Batch(size), self.size is None and self._is_budgeted and size > _SMALLEST_SIZE and work
            for case in cases_of_size(self.claim, size):
                batch.covered += 1
                if self.by_shape:
                    if (key := self._key(case)) in seen:
                        continue
                    seen.add(key)
                batch.cases.append(case)
                work += self._work(case)
                is_owed = size <= self._telling_size and len(batch.cases) * self._cost <= _TELLING_BUDGET
                if may_stop and work > _BUDGET and not is_owed:
                    return
            yield batch

    def _key(self, case: Case) -> Hashable:
        return tuple(
            tuple(sorted(Counter(value).values())) if variable in self.by_shape else value
            for variable, value in case.items()
        )

    def _work(self, case: Case) -> int:
        if not (self._lists_orders or self._lists_box):
            return self._cost
        longest = max((len(value) if isinstance(value, tuple) else abs(value) for value in case.values()), default=0)
        longest = min(longest, _LARGEST_ORDER)
        return self._cost * int(math.factorial(longest) if self._lists_orders else longest**longest)


def _lists_orders(binder: Binder) -> bool:
    is_over_orders = (family := family_of(binder.domain)) is not None and family.are_orders
    return is_over_orders and entries_seen(binder.body, binder.variable) is None
