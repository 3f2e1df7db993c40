"""Room on the interpreter's stack of frames.

CPython keeps frames in chunks of 16 kB, and maps and unmaps a chunk whenever calls cross the end of one. A loop that
happens to stand there is many times slower: importing sympy then takes 0.2 s longer.
"""

from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")
_SLOTS = 1 << 16  # a frame of 512 kB gets a chunk twice that size, whose other half holds the calls inside it


def with_room(function: Callable[..., _Result], *arguments: object) -> _Result:
    return function(*arguments)


with_room.__code__ = with_room.__code__.replace(co_stacksize=_SLOTS)
