"""How a site introduces its results, and the order in which it presents them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pyverify.language.proof import Proof


@dataclass(frozen=True)
class Unit:
    """Results that are read one after another."""

    title: str
    proofs: Sequence[Proof]
    about: str = ""


@dataclass(frozen=True)
class Course:
    """A blank line parts the paragraphs of a text. `background` holds further texts, by their headings."""

    title: str
    introduction: str = ""
    units: Sequence[Unit] = ()
    background: Mapping[str, str] = field(default_factory=dict)
    goal: Proof | None = None
