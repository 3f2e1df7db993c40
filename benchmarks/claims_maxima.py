"""Claims, as Maxima closes them best. Its own clock is too coarse for one claim, so the round trip is timed."""

import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from measuring import timed
from translation import Line, Untranslatable, name, notation, problem, written

from pyverify.language.sorts import Sort

NOTATION = notation(
    """sqrt exp log sin cos tan cot sec csc asin acos atan acot sinh cosh tanh coth asinh acosh atanh floor ceiling abs
    min max mod gamma beta factorial binomial zeta erf erfc stirling2""",
    **{"and": "({} and {})", "or": "({} or {})", "not": "(not {})"},
    **{"if": "main_branch({all})", "indicator": "charfun({})"},
    pi="%pi",
    infinity="inf",
    minus_infinity="minf",
    true="true",
    eq="equal({all})",
    ne="notequal({all})",
    sign="signum({})",
    rf="pochhammer({all})",
    ff="pochhammer({0} - {1} + 1, {1})",
    loggamma="log(gamma({}))",
    digamma="psi[0]({})",
    polygamma="psi[{}]({})",
    harmonic="harmonic_number({})",
    harmonic_of_order="gen_harmonic_number({1}, {0})",
    uppergamma="gamma_incomplete({all})",
    lowergamma="gamma_incomplete_lower({all})",
    betainc="beta_incomplete_generalized({all})",
    bell="belln({})",
    fibonacci="fib({})",
    stirling1="((-1)^({0} - {1})*stirling1({0}, {1}))",
    KroneckerDelta="kron_delta({all})",
    hyper="hgfred([{}], [{}], {})",
    sum="sum({all})",
    product="product({all})",
    integral="integrate({all})",
    limit="limit({}, {}, inf)",
    above="limit({all}, plus)",
    below="limit({all}, minus)",
    around="limit({all})",
    derivative="at(diff({0}, {1}, {3}), {1} = {2})",
)
# Cheapest first. Each is applied to the gap between the sides.
METHODS = {
    "simplifier": "{}",
    "ratsimp": "ratsimp({})",
    "radcan": "radcan(gammas({}))",
    "trigsimp": "trigsimp(trigexpand({}))",
    "exponentialize": "radcan(exponentialize({}))",
    "logarc": "radcan(logcontract(logarc({})))",
    "logexpand": "block([logexpand: super], radcan(gammas({})))",
    "minfactorial": "ratsimp(minfactorial(makefact({})))",
    "simpsum": "block([simpsum: true, simpproduct: true], radcan(gammas({})))",
    "simplify_product": "radcan(gammas(simplify_product({})))",
    "nusum": "radcan(gammas(subst(nounify(sum) = nusum, {})))",
    "simplify_sum": "ratsimp(simplify_sum({}))",
    "simplify_sum, radcan": "radcan(gammas(simplify_sum({})))",
    "simplify_sum, exponentialize": "radcan(exponentialize(simplify_sum({})))",
}
_HAS_SIGN = {"eq": "{} = 0", **{op: NOTATION[op].format("{}", 0) for op in ("lt", "le", "gt", "ge")}}
# A question that the hypotheses leave open gets the answer of the main case: positive, not zero, not whole.
_PRELUDE = """\
:lisp (defun says (word question) (search word (format nil "~s" question)))
:lisp (defun retrieve (q &rest r) (cond ((says "positive" q) '$pos) ((says "negative" q) '$neg) (t (other q))))
:lisp (defun other (question) (if (says "nonzero" question) '$nz '$no))
display2d: false$ nolabels: true$ ratprint: false$ besselexpand: true$ load(simplify_sum)$ load(orthopoly)$
nusum(k, k, 1, n)$ integrate(x^2 * exp(-x), x, 0, inf)$ trigsimp(sin(x)^2)$ hgfred([1, 1], [2], x)$
gammas(e) := block([gamma_expand: true], expand(makegamma(e), 0, 0))$
main_branch(test, a, b) := if is(test) = false or (not atom(test) and op(test) = equal) then b else a$
"""
START_SECONDS = 60


class _Session:
    """One Maxima, which is replaced when it has been killed at a time limit."""

    process: subprocess.Popen[str] | None = None

    def start(self) -> None:
        if not self.process or self.process.poll() is not None:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(["maxima", "--very-quiet"], stdin=pipe, stdout=pipe, stderr=pipe, text=True)
            print(_PRELUDE, file=self.process.stdin)
            assert self.ask("true", START_SECONDS)

    def ask(self, expression: str, limit: float) -> bool:
        """Whether it is true. Raises `TimeoutError`."""
        assert self.process and self.process.stdin and self.process.stdout
        (timer := threading.Timer(limit, self.process.kill)).start()
        print(f'print("@", {expression})$', file=self.process.stdin, flush=True)
        reply = next((line for line in self.process.stdout if line.startswith("@ ")), None)
        timer.cancel()
        if reply is None:
            self.process.wait()
            raise TimeoutError
        return reply.split()[1] == "true"


_maxima = _Session()


def _attempt(line: Line, method: str) -> str:
    """It leaves no assumption behind. A hypothesis that Maxima cannot take is left out."""

    def setting() -> Iterator[str]:
        yield from (f"declare({name(x)}, integer)" for x in task.variables if x.sort is Sort.INTEGER)
        for hypothesis in task.given:
            with suppress(Untranslatable):
                yield f"errcatch(assume({written(hypothesis, NOTATION)}))"

    task = problem(line)
    test = _HAS_SIGN.get(task.relation, "notequal({}, 0)").format(METHODS[method].format(written(task.gap, NOTATION)))
    steps = ["supcontext(own)", *setting(), f"found: errcatch(is({test}))", "killcontext(own)", "is(found = [true])"]
    return f"({', '.join(steps)})"


def method_for(line: Line, limit: float) -> str | None:
    _maxima.start()
    with suppress(Untranslatable, TimeoutError):
        return next((method for method in METHODS if _maxima.ask(_attempt(line, method), limit)), None)
    return None


def seconds(work: Sequence[tuple[Line, str]], limit: float) -> dict[str, float]:
    found = {}
    for line, method in work:
        _maxima.start()
        with suppress(TimeoutError):
            taken, is_closed = timed(partial(_maxima.ask, _attempt(line, method), limit))
            found |= {line["id"]: taken} if is_closed else {}
    return found
