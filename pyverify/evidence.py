"""What one engine found out about one claim. Plain data, so that it can leave a worker process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
class Witness:
    """An admissible point at which a claim fails, by variable name, with the value of each side that has one."""

    point: Mapping[str, Fraction | tuple[Fraction, ...]]
    lhs: str | None = None
    rhs: str | None = None
    cause: str = ""  # why a side has no value


@dataclass(frozen=True)
class Evidence:
    engine: str
    status: Status
    summary: str  # how far the engine got, or why it stopped
    counts: Mapping[str, int] = field(default_factory=dict)
    witness: Witness | None = None
    reach: str = ""  # what the status covers, as a phrase to follow it: "for n ≤ 7", "at 40 points"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
