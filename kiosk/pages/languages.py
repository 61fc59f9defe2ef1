"""The languages that OCR can read on this machine."""

import os
from pathlib import Path

_SYSTEM_FOLDERS = ("/usr/share/tesseract-ocr/5/tessdata", "/usr/share/tesseract-ocr/4.00/tessdata")
_NOT_LANGUAGES = {"osd", "equ"}


def tessdata_folder() -> Path:
    if chosen := os.environ.get("TESSDATA_PREFIX"):
        return Path(chosen)
    folders = [Path(folder) for folder in _SYSTEM_FOLDERS]
    return next((folder for folder in folders if folder.is_dir()), folders[0])


def installed_languages() -> list[str]:
    """Tesseract's codes, such as `eng` and `chi_sim`."""
    return sorted({model.stem for model in tessdata_folder().glob("*.traineddata")} - _NOT_LANGUAGES)
