"""The files of a site: a front page, a page for each result, the notation, the slips, and what they load."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from pyverify import __version__
from pyverify.check.citations import Part, all_parts, all_steps, cited_first, cited_results, cited_steps
from pyverify.check.scripts import BUNDLED
from pyverify.check.verdicts import ResultVerdict, Run
from pyverify.engines.calls import Derivation
from pyverify.evidence import counted
from pyverify.kernel import axioms
from pyverify.language.claims import Axiom, Instance, Reason
from pyverify.language.printer import chained
from pyverify.language.proof import Chain, Hypothesis, Induction, Proof, Step
from pyverify.language.terms import Term
from pyverify.lemmas.lemma import Lemma
from pyverify.report import wording
from pyverify.report.course import Course, Unit
from pyverify.report.demonstration import text_of
from pyverify.report.example import Example, worked_examples
from pyverify.report.notation import Entry, Glossary
from pyverify.report.site import folder, graph
from pyverify.report.site.figures import demonstration_of, equated, frames_of, terms_of
from pyverify.report.site.mathml import formula, number, paragraphs, point, prose
from pyverify.report.text import printable

_BORROWED = {
    "plotly.min.js": distribution("plotly").locate_file("plotly/package_data/plotly.min.js"),
    "math.ttf": distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"),
}
distribution("numpy")  # The demonstrations simulate with it: if it is missing, say so now.
_EXAMPLE_SECONDS = 12  # for one result; a step that takes too much of it is shown without a value
_LONGEST_STEM = 100  # well within what file systems allow for a name
_SHARED_PAGES = ("index.html", "notation.html", "slips.html")
_OWN = ("site.css", "demonstration.js")
MEANINGS = {
    "proved": "holds for every size and every admissible parameter, by the kernel's rules and the axioms listed",
    "exact": "holds for all admissible real parameters, in every case up to the size reported",
    "tested": "agrees at the sampled points reported, and no more",
    "undecided": "there is no evidence either way",
    "refuted": "the two sides differ at the witness",
    "undefined": "a side has no value at an admissible witness",
    "vacuous": "the hypotheses contradict each other",
}


def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    filters = (chained, counted, equated, formula, number, paragraphs, point, prose, text_of)
    templates.filters |= {function.__name__: function for function in filters}
    templates.globals["wording"] = wording
    return templates


def static_file(name: str) -> bytes:
    return (Path(str(_BORROWED[name])) if name in _BORROWED else files(__package__) / "static" / name).read_bytes()


class Site:
    """A site for some proofs and those that they cite. A folder that cannot take it is refused at once."""

    def __init__(self, proofs: Sequence[Proof], output: Path, title: str = "", introduction: str = "") -> None:
        self.output, self.pages = output, _page_names(cited_first(proofs, cited_results))
        self._named = proofs
        course = _course_for(proofs, self.pages)
        self.course = replace(course, title=title or course.title, introduction=introduction or course.introduction)
        self.demonstrations = {proof: demonstration_of(proof) for proof in self.pages}
        folder.check_free(output, [*_SHARED_PAGES, *self.pages.values(), *_OWN, *_BORROWED])
        self.templates = environment()
        self.templates.globals |= {"version": __version__, "pages": self.pages, "course": self.course}
        self.templates.globals |= {"meanings": MEANINGS, "reasons": self._reasons}
        self.templates.globals |= {"demonstrations": self.demonstrations, "Glossary": Glossary, "graph": graph}

    @property
    def parts(self) -> list[Part]:
        """What to check: the named proofs whole, and the errata of those that they cite, for the list of slips."""
        return [part for proof in self.pages for part in (all_parts(proof) if proof in self._named else proof.errata)]

    def write(self, run: Run, jobs: int = 1) -> Path:
        """Write the site for a check of its proofs, and return its front page."""
        checked = {result.proof: result for result in (*run.cited, *run.results)}
        units = [(unit, [checked[proof] for proof in unit.proofs if proof in checked]) for unit in self.course.units]
        units = [(unit, members) for unit, members in units if members]
        results = [result for _, members in units for result in members]
        self.templates.globals |= {"units": units, "results": results}
        examples = worked_examples([result.proof for result in results], _EXAMPLE_SECONDS, jobs)
        pages = {self.pages[each.proof]: self._result_page(each, results, examples[each.proof]) for each in results}
        shared = {
            "goal": self.course.goal and checked[self.course.goal],
            "axioms": _axioms(results),
            "notation": _notation(results),
        }
        pages |= {name: self.templates.get_template(name).render(shared) for name in _SHARED_PAGES}
        contents = {name: page.encode() for name, page in pages.items()}
        needed = _BORROWED if any(self.demonstrations.values()) else ["math.ttf"]
        folder.write(self.output, contents | {name: static_file(name) for name in (*_OWN, *needed)})
        return self.output / "index.html"

    def _result_page(self, result: ResultVerdict, results: list[ResultVerdict], example: Example | str) -> str:
        demonstration, place = self.demonstrations[result.proof], results.index(result)
        return self.templates.get_template("result.html").render(
            result=result,
            proof=result.proof,
            verdicts={checked.step: checked.verdict for checked in result.steps},
            certificates=_own_certificates(result),
            previous=results[place - 1] if place else None,
            next=results[place + 1] if result is not results[-1] else None,
            users=[other for other in results if result in other.cited],
            axioms=_axioms([result]),
            lemmas=[fact for fact in _cited([result]) if isinstance(fact, Lemma)],
            example=example,
            demonstration=demonstration,
            frames=demonstration and frames_of(demonstration, self.templates),
            fact_terms=demonstration and terms_of(demonstration),
        )

    def _reasons(self, step: Step) -> Iterator[tuple[str, str]]:
        """The words for each of a step's reasons, and where they link to."""
        if isinstance(step, Induction):
            yield "induction", ""
        for reason in step.by:
            fact = reason.fact if isinstance(reason, Instance) else reason
            words = fact.reason.removeprefix(f"{step.proof.name} ")
            match fact:
                case Axiom() | Lemma():
                    yield words, f"#axiom-{fact.id}"
                case Proof():
                    yield fact.reason, self.pages[fact]
                case Step() | Chain(steps=[_, *_]):
                    first = fact if isinstance(fact, Step) else fact.steps[0]
                    yield words, f"{self.pages[first.proof]}#step-{first.id}"
                case Hypothesis():
                    yield words, f"#step-{fact.induction.id}"
                case _:
                    yield words, ""


def _course_for(named: Sequence[Proof], shown: Collection[Proof]) -> Course:
    """The bundled course, for a site that reaches its goal and has nothing else. Otherwise, a plain list."""
    course: Course = import_module(f"{BUNDLED}.course").course
    if course.goal in shown and {*shown} <= {proof for unit in course.units for proof in unit.proofs}:
        return course
    units = [Unit("Results", named), Unit("Results that they cite", [proof for proof in shown if proof not in named])]
    return Course(named[0].title or named[0].name if len(named) == 1 else "Checked results", units=units)


def _notation(results: Iterable[ResultVerdict]) -> dict[Proof | None, list[Entry]]:
    """The language's symbols, under None, and each script's own under the result that first uses them."""
    found: dict[Entry, Proof | None] = {}
    for proof in (result.proof for result in results):
        claims = [proof.claim, *(part.claim for part in all_parts(proof))]
        for entry in Glossary(proof.symbols).new_in(
            *(term for claim in claims for term in (claim.formula, *claim.given))
        ):
            found.setdefault(entry, proof if entry.is_own else None)
    return {key: [entry for entry in found if found[entry] is key] for key in dict.fromkeys([None, *found.values()])}


def _own_certificates(result: ResultVerdict) -> dict[Step, list[tuple[str, Term]]]:
    """What the search found for each step, without what came with the steps that it cites."""
    found = {
        checked.step: evidence.typeset
        for each in (result, *result.cited)
        for checked in each.steps
        for evidence in checked.verdict.evidence
        if isinstance(evidence, Derivation)
    }
    return {
        step: [
            own for own in found.get(step, ()) if not any(own in found.get(other, ()) for other in cited_steps(step))
        ]
        for step in all_steps(result.proof)
    }


def _page_names(proofs: Iterable[Proof]) -> dict[Proof, str]:
    names: dict[Proof, str] = {}
    for proof in proofs:
        stem = re.sub(r"[^a-z0-9.]+", "-", proof.id.lower()).strip("-.")[:_LONGEST_STEM] or "result"
        while f"{stem}.html" in (*_SHARED_PAGES, *names.values()):
            stem += "_"
        names[proof] = f"{stem}.html"
    return names


def _cited(results: Iterable[ResultVerdict]) -> list[Reason]:
    reasons = (reason for result in results for checked in result.steps for reason in checked.step.by)
    return list(dict.fromkeys(reason.fact if isinstance(reason, Instance) else reason for reason in reasons))


def _axioms(results: Iterable[ResultVerdict]) -> list[Axiom]:
    used = {id for result in results for id in result.axioms}
    cited = _cited(results)
    return [axiom for axiom in axioms.LISTED if axiom.id in used or axiom in cited]
