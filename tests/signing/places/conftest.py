import pytest

from kiosk.signing import contents
from kiosk.signing.places.model import PlaceRequest
from tests.signing import pdfs


@pytest.fixture
def read(tmp_path):
    """A document's contents, from its bytes, a `pikepdf.Pdf` or its pages' operators."""

    def read(*source, **request):
        content = source[0]
        if not isinstance(content, bytes):
            content = pdfs.saved(pdfs.new(*source) if isinstance(content, str) else content)
        (original := tmp_path / "original.pdf").write_bytes(content)
        copy = contents.faithful_copy(original, tmp_path)
        return contents.read(copy.file, copy, PlaceRequest(**request))

    return read
