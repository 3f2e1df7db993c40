import pytest

from pyverify.documents.links import read_document


@pytest.fixture
def document(tmp_path, monkeypatch):
    """Saves some text, or bytes, in the working folder, and reads it."""
    monkeypatch.chdir(tmp_path)

    def read(content, name="paper.tex"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_document(name)

    return read
