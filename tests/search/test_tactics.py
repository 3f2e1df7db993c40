"""The list of tactics."""

import inspect
import pkgutil
import subprocess
import sys
from collections import Counter
from importlib import import_module

import pytest

from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.records import RECORDS
from pyverify.language.sorts import SIGNATURES
from pyverify.search import prover, tactic, tactics
from pyverify.search.scripts import prove_claim
from pyverify.search.tactic import ClosedForm, Equation, HasValue, Inequality, Rewrite, Simplification

(k,) = integers("k")
(f,) = functions("f")
SERIES = Sum(f(k), (k, 0, oo))


def test_the_cheap_ones_keep_their_order():
    for kind, cheap in tactics.CHEAP.items():
        assert [name for name in tactics.FILES[kind] if name in cheap] == list(cheap)


def test_a_quick_claim_imports_few_of_them():
    code = (
        "import sys; from pyverify.language import *; from pyverify.search.scripts import prove_claim;"
        "k, n = integers('k n'); prove_claim(Claim(Eq(Sum(k, (k, 1, n)), n * (n + 1) / 2), (n >= 0,)));"
        "assert not {'pyverify.search.tactics.induction', 'pyverify.lemmas.catalogue'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(tactics.__path__)])
def test_each_explains_itself_is_listed_and_takes_terms_that_exist(name):
    module = import_module(f"{tactics.__name__}.{name}")
    assert module.__doc__ and module.TAKES
    listed = Counter(kind for kind, names in tactics.FILES.items() for other in names if other == name)
    assert listed == Counter(set(map(type, module.TAKES)))
    for shape in (shape for each in module.TAKES for shape in getattr(each, "of", ())):
        assert shape in RECORDS or shape in SIGNATURES or f'"{shape}"' in inspect.getsource(tactic)


@pytest.mark.parametrize(
    ("kind", "of", "formula", "offered"),
    [
        (Equation, None, Eq(f(0), f(1)), (f(0), f(1))),
        (Inequality, None, f(0) < f(1), (f(0) < f(1),)),
        (Simplification, "sin", ForAll(sin(k) < 0, (k, 0, oo)), (sin(k),)),
        (Rewrite, "sin", Eq(sin(1), f(0)), (sin(1),)),
        (Rewrite, "sin", sin(1) < f(0), (sin(1),)),
        (ClosedForm, "series", SERIES < 1, (SERIES,)),
        (HasValue, "series", Eq(SERIES + 0, SERIES), (SERIES,)),
    ],
)
def test_a_new_tactic_is_offered_the_goals_that_it_takes(kind, of, formula, offered, monkeypatch):
    seen = []

    def run(*arguments):
        seen.append(arguments[:-1])

    new = kind(run, (of,)) if of else kind(run)
    monkeypatch.setattr(prover.TACTICS, "taking", lambda *goal, **_: [new] * (goal in ((kind,), (kind, of))))
    with pytest.raises(Refused):
        prove_claim(Claim(formula, (ForAll(Defined(f(k)), (k, 0, oo)),)))
    assert offered in seen
