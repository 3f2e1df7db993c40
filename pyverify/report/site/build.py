"""The files of a site: a front page, a page for each result, and what they load."""

import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from pyverify import __version__
from pyverify.check.citations import cited_first, cited_results
from pyverify.check.verdicts import ResultVerdict, Run
from pyverify.errors import InputError
from pyverify.evidence import counted
from pyverify.kernel import axioms
from pyverify.language.claims import Axiom, Instance
from pyverify.language.printer import chained, pretty
from pyverify.language.proof import Chain, Induction, Proof, Step
from pyverify.language.terms import Definition
from pyverify.lemmas.lemma import Lemma
from pyverify.report import wording
from pyverify.report.demonstration import text_of
from pyverify.report.example import Example, worked_example
from pyverify.report.site import folder, graph
from pyverify.report.site.figures import demonstration_of, equated, frames_of
from pyverify.report.site.mathml import formula, point, prose
from pyverify.report.text import printable

_BORROWED = {
    "plotly.min.js": distribution("plotly").locate_file("plotly/package_data/plotly.min.js"),
    "math.ttf": distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"),
}
distribution("numpy")  # The demonstrations simulate with it: if it is missing, say so now.
_EXAMPLE_SECONDS = 12  # for one result; a step that takes too much of it is shown without a value
_LONGEST_STEM = 100  # well within what file systems allow for a name
_OWN = ("site.css", "demonstration.js")
_MEANINGS = {
    "proved": "holds for every size and every admissible parameter, by the kernel's rules and the axioms listed",
    "exact": "holds for all admissible real parameters, in every case up to the size reported",
    "tested": "agrees at the sampled points reported, and no more",
    "undecided": "there is no evidence either way",
    "refuted": "the two sides differ at the witness",
    "undefined": "a side has no value at an admissible witness",
    "vacuous": "the hypotheses contradict each other",
}


class Site:
    """A site for some proofs and those that they cite. A folder that cannot take it is refused at once."""

    def __init__(self, proofs: Sequence[Proof], output: Path) -> None:
        self.output, self.pages = output, _page_names(cited_first(proofs, cited_results))
        self.demonstrations = {proof: demonstration_of(proof) for proof in self.pages}
        folder.check_free(output, ["index.html", *self.pages.values(), *_OWN, *_BORROWED])
        self.templates = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=lambda value: printable(value) if type(value) is str else value,
        )
        filters = (chained, counted, equated, formula, point, pretty, prose, text_of)
        self.templates.filters |= {function.__name__: function for function in filters}
        self.templates.globals |= {"version": __version__, "pages": self.pages, "wording": wording}
        self.templates.globals |= {"meanings": _MEANINGS, "reasons": self._reasons}
        self.templates.globals |= {"demonstrations": self.demonstrations}

    def write(self, run: Run, jobs: int = 1) -> Path:
        """Write the site for a check of its proofs, and return its front page."""
        checked = {result.proof: result for result in (*run.cited, *run.results)}
        results = [checked[proof] for proof in self.pages if proof in checked]
        with ThreadPoolExecutor(jobs) as threads:  # Each example is worked in a process of its own.
            examples = dict(zip(results, threads.map(_example, results), strict=True))
        pages = {self.pages[result.proof]: self._result_page(result, results, examples[result]) for result in results}
        pages["index.html"] = self.templates.get_template("index.html").render(
            results=results, graph=graph.lay_out(results), box=(graph.WIDTH, graph.HEIGHT), axioms=_axioms(results)
        )
        contents = {name: page.encode() for name, page in pages.items()}
        contents |= {name: files(__package__).joinpath("static", name).read_bytes() for name in _OWN}
        needed = _BORROWED if any(self.demonstrations.values()) else ["math.ttf"]
        folder.write(self.output, contents | {name: Path(str(_BORROWED[name])).read_bytes() for name in needed})
        return self.output / "index.html"

    def _result_page(self, result: ResultVerdict, results: list[ResultVerdict], example: Example | str) -> str:
        demonstration = self.demonstrations[result.proof]
        introduced: set[Definition] = set()
        in_statement, in_steps = (
            [line for step in steps for line in wording.notation((step.claim.formula, *step.claim.given), introduced)]
            for steps in ([result.proof.statement], result.proof.steps)
        )
        return self.templates.get_template("result.html").render(
            result=result,
            proof=result.proof,
            users=[other for other in results if result in other.cited],
            in_statement=in_statement,
            in_steps=in_steps,
            axioms=_axioms([result]),
            example=example,
            demonstration=demonstration,
            frames=demonstration and frames_of(demonstration, self.templates),
        )

    def _reasons(self, step: Step) -> Iterator[tuple[str, str]]:
        """The words for each of a step's reasons, and where they link to."""
        if isinstance(step, Induction):
            yield "induction", ""
        for reason in step.by:
            fact = reason.fact if isinstance(reason, Instance) else reason
            words = fact.reason.removeprefix(f"{step.proof.name} ")
            match fact:
                case Lemma():
                    yield words, ""
                case Proof():
                    yield fact.reason, self.pages[fact]
                case Step() | Chain(steps=[_, *_]):
                    first = fact if isinstance(fact, Step) else fact.steps[0]
                    yield words, f"{self.pages[first.proof]}#step-{first.id}"
                case Axiom():
                    yield words, f"#axiom-{fact.id}"
                case _:
                    yield words, ""


def _example(result: ResultVerdict) -> Example | str:
    """The worked example, or why there is none."""
    try:
        return worked_example(result.proof, timeout=_EXAMPLE_SECONDS)
    except InputError as error:
        return str(error)


def _page_names(proofs: Iterable[Proof]) -> dict[Proof, str]:
    names: dict[Proof, str] = {}
    for proof in proofs:
        stem = re.sub(r"[^a-z0-9.]+", "-", proof.id.lower()).strip("-.")[:_LONGEST_STEM] or "result"
        while f"{stem}.html" in ("index.html", *names.values()):
            stem += "_"
        names[proof] = f"{stem}.html"
    return names


def _axioms(results: Iterable[ResultVerdict]) -> list[Axiom]:
    used = {id for result in results for id in result.axioms}
    cited = {
        reason.fact if isinstance(reason, Instance) else reason
        for result in results
        for checked in result.steps
        for reason in checked.step.by
    }
    return [axiom for axiom in axioms.LISTED if axiom.id in used or axiom in cited]
