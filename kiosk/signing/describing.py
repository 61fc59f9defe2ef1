"""The function that `describe` and `describe_document` call in a process of its own."""

import logging
import tempfile
from pathlib import Path

from kiosk.outcomes import Json
from kiosk.signing import contents, description

logging.disable()  # the libraries quote the document when they complain


def describe(original: Path, skip_fields: int) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        copy = contents.faithful_copy(original, Path(folder))
        document = contents.read(original if copy.found.signed else copy.file, copy, None)
        return description.describe(document, skip_fields)
