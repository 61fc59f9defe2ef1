"""Independent readings of a PDF, by Poppler."""

import re
import subprocess


def text(pdf):
    return subprocess.run(["pdftotext", "-raw", pdf, "-"], capture_output=True, text=True, check=True).stdout


def page_names(pdf, names):
    """Which of `names` each page bears, or None."""
    found = (re.search("|".join(names), page) for page in text(pdf).split("\f")[:-1])
    return [match and match[0] for match in found]
