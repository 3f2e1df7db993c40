"""What one engine found out about one claim. Plain data, so that it can leave a worker process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction


class Status(StrEnum):
    PROVED = "proved"
    EXACT = "exact"
    TESTED = "tested"
    UNDECIDED = "undecided"
    REFUTED = "refuted"
    UNDEFINED = "undefined"
    VACUOUS = "vacuous"

    @property
    def is_fault(self) -> bool:
        return self in (Status.REFUTED, Status.UNDEFINED, Status.VACUOUS)


@dataclass(frozen=True)
class Written:
    """A value that no Fraction holds, in sympy's syntax: an irrational number such as `sqrt(2)`, or a function."""

    text: str
    approximately: float | None = None  # of a number

    def __repr__(self) -> str:
        return self.text

    def __float__(self) -> float:
        if self.approximately is None:
            raise TypeError(f"{self.text} is a function, not a number")
        return self.approximately


Coordinate = Fraction | tuple[Fraction, ...] | Written


@dataclass(frozen=True)
class Witness:
    """An admissible point at which a claim fails, by variable name, with the value of each side that has one."""

    point: Mapping[str, Coordinate]
    lhs: str | None = None
    rhs: str | None = None
    cause: str = ""  # why a side has no value

    @property
    def is_rational(self) -> bool:
        """Whether `--at` can take the point."""
        return not any(isinstance(value, Written) for value in self.point.values())

    @property
    def size(self) -> tuple[bool, int, int]:
        """How hard it is to take in: whether it is irrational, how many numbers it has, and how large they are."""
        rows = (value if isinstance(value, tuple) else (value,) for value in self.point.values())
        numbers = [number for row in rows for number in row if not isinstance(number, Written)]
        return not self.is_rational, len(numbers), sum(abs(number.numerator) + number.denominator for number in numbers)


@dataclass(frozen=True)
class Evidence:
    engine: str
    status: Status
    summary: str  # how far the engine got, or why it stopped
    counts: Mapping[str, int] = field(default_factory=dict)
    witness: Witness | None = None
    reach: str = ""  # what the status covers, as a phrase to follow it: "for n ≤ 7", "at 40 points"
    is_blocked: bool = False  # the engine stopped at something that the step cites


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def value_text(value: Coordinate | int) -> str:
    """A value as `--at` takes it. Decimal writes any number of digits, where `str` refuses past a few thousand."""
    if isinstance(value, tuple):
        return ",".join(map(value_text, value))
    if isinstance(value, Written):
        return value.text
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")
