"""What was found about each link, and what that adds up to for a document."""

from dataclasses import dataclass
from enum import StrEnum

from pyverify.check.verdicts import ExitCode, Verdict, exit_code, weakest, worst
from pyverify.documents.links import Document, Link
from pyverify.evidence import Status


class Remark(StrEnum):
    """The statuses that only a surveyed link can have."""

    SUSPECT = "suspect"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class LinkVerdict:
    link: Link
    status: Status | Remark
    verdict: Verdict | None = None  # on the claim that the link was read as
    reason: str = ""  # why it was skipped, or could not be read
    using: tuple[str, ...] = ()  # the document's own equations that were put into it
    error: ExitCode | None = None  # if a claimed link could not be read, or an engine crashed on it

    def exit_code(self, required: Status) -> ExitCode:
        if self.verdict is not None and self.verdict.has_crash:
            return ExitCode.CRASHED
        if self.error:
            return self.error
        if self.link.terms is not None:
            return exit_code(Status(self.status), required)
        return ExitCode.BELOW_REQUIRED if self.status is Remark.SUSPECT else ExitCode.PASSED


@dataclass(frozen=True)
class DocumentVerdict:
    document: Document
    links: tuple[LinkVerdict, ...]
    required: Status

    @property
    def claimed(self) -> list[LinkVerdict]:
        return [checked for checked in self.links if checked.link.terms is not None]

    @property
    def status(self) -> Status | Remark:
        """The weakest of the claimed links, unless they have no fault and another link is suspect."""
        statuses = [Status(checked.status) for checked in self.claimed]
        status = weakest(statuses + [Status.UNDECIDED] * (bool(self.document.errors) or not statuses))
        is_suspect = any(checked.status is Remark.SUSPECT for checked in self.links)
        return Remark.SUSPECT if is_suspect and not status.is_fault else status

    @property
    def exit_code(self) -> ExitCode:
        codes = [checked.exit_code(self.required) for checked in self.links]
        codes += [ExitCode.BAD_INPUT] * bool(self.document.errors) + [ExitCode.BELOW_REQUIRED] * (not self.claimed)
        return worst(codes)
