"""Giving every link of some documents its verdict, on the worker processes."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

from pyverify.api import verify
from pyverify.check.options import CLAIM_SECONDS, Options, cores
from pyverify.check.runner import Progress
from pyverify.check.single import borrowed_worker
from pyverify.check.verdicts import ExitCode
from pyverify.check.workers import NotStarted, Stopped
from pyverify.documents.comments import Terms
from pyverify.documents.links import Document, Link
from pyverify.documents.survey import Question, question_on, survey
from pyverify.documents.verdicts import DocumentVerdict, LinkVerdict, Remark
from pyverify.engines import calls
from pyverify.errors import InputError, InternalError
from pyverify.evidence import Status

SURVEY_SECONDS = 5.0  # for one surveyed link. Its search is bounded by a count, so this only ends a stall.
_BUG = "internal error, which says nothing about the link"


def check_documents(
    documents: Sequence[Document], options: Options, progress: Progress | None = None
) -> list[DocumentVerdict]:
    """Claimed links go first, so that a time limit cuts the survey short and not them."""
    # A worker that is forked while another thread imports a module would wait for that module for ever.
    calls.load()
    import_module("pyverify.language.read.tex.formulas")
    end = time.monotonic() + (options.timeout or float("inf"))
    jobs = [(link, document) for document in documents for link in document.links]
    jobs.sort(key=lambda job: job[0].terms is None)

    def check(job: tuple[Link, Document]) -> LinkVerdict:
        link, left = job[0], end - time.monotonic()
        if link.terms is not None:
            return check_claimed(link, min(CLAIM_SECONDS, left))
        return _surveyed(question_on(*job), min(SURVEY_SECONDS, left))

    found: dict[Link, LinkVerdict] = {}
    threads = ThreadPoolExecutor(min(options.jobs, cores()))
    try:
        for (link, _), verdict in zip(jobs, threads.map(check, jobs), strict=True):
            found[link] = verdict
            if progress:
                progress(len(found) / len(jobs), str(link.location))
    finally:
        threads.shutdown(cancel_futures=True)
    required = options.require or Status.PROVED
    return [DocumentVerdict(each, tuple(found[link] for link in each.links), required) for each in documents]


def check_claimed(link: Link, seconds: float = CLAIM_SECONDS) -> LinkVerdict:
    assert link.terms is not None
    if link.flaw:
        return LinkVerdict(link, Status.UNDECIDED, reason=link.flaw, error=ExitCode.BAD_INPUT)
    if seconds <= 0:
        return LinkVerdict(link, Status.UNDECIDED, reason="time limit")
    try:
        terms = link.terms + Terms(given=tuple(f"${condition}$" for condition in link.conditions))
        verdict = verify(f"${link.latex}$", **vars(terms), timeout=seconds)
    except InputError as error:
        return LinkVerdict(link, Status.UNDECIDED, reason=str(error), error=ExitCode.BAD_INPUT)
    except InternalError as error:
        return LinkVerdict(link, Status.UNDECIDED, reason=f"{_BUG}: {error}", error=ExitCode.CRASHED)
    return LinkVerdict(link, verdict.status, verdict)


def _surveyed(question: Question, seconds: float) -> LinkVerdict:
    if question.link.flaw:
        return LinkVerdict(question.link, Remark.SKIPPED, reason=question.link.flaw)
    try:
        with borrowed_worker() as worker:
            return worker.call(survey, question, seconds)
    except Stopped as stop:
        return LinkVerdict(question.link, Remark.SKIPPED, reason=f"not decided: {stop}")
    except (InputError, NotStarted):
        raise
    except Exception as error:  # One link does not stop the rest.
        return LinkVerdict(question.link, Remark.SKIPPED, reason=f"{_BUG}: {error!r}")
