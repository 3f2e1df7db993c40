"""The tests that a document gives: one for each claimed link."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from pyverify.check.scripts import shown_path
from pyverify.documents.checking import check_claimed
from pyverify.documents.links import Link, read_document
from pyverify.errors import InputError
from pyverify.evidence import Status
from pyverify.report.links import complaint
from pyverify.report.text import printable
from pyverify.report.wording import as_lines


class DocumentFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            document = read_document(shown_path(self.path))
        except InputError as error:
            raise self.CollectError(printable(str(error))) from None
        if document.errors:
            raise self.CollectError("\n".join(printable(f"{each.location}: {each.text}") for each in document.errors))
        seen = Counter[str]()
        for link in (link for link in document.links if link.terms is not None):
            file = "" if link.location.file == document.file else f"{printable(Path(link.location.file).stem)}-"
            seen[name := f"{file}line-{link.location.line}"] += 1
            yield LinkItem.from_parent(self, name=name + f"-{seen[name]}" * (seen[name] > 1), link=link)


class LinkItem(pytest.Item):
    def __init__(self, *, link: Link, **options: Any) -> None:
        super().__init__(**options)
        self.link = link

    def runtest(self) -> None:
        if (checked := check_claimed(self.link)).exit_code(Status.PROVED):
            heading, rows = complaint(checked)
            pytest.fail("\n".join([printable(heading), *as_lines(rows)]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.link.location.line - 1, self.name
