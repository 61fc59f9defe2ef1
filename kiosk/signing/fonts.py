"""Finds the system font that has a given letter."""

import subprocess
from dataclasses import dataclass
from functools import cache, cached_property

import uharfbuzz as hb

from kiosk.outcomes import KioskError

UNITS = 1000
_HAN_STYLES = {"ja": "JP", "ko": "KR", "zh-tw": "TC", "zh-hant": "TC", "zh-hk": "HK"}


@dataclass
class Face:
    file: str
    index: int
    charset: str

    def has(self, letter: str) -> bool:
        return any(ord(letter) in span for span in self._spans)

    @cached_property
    def font(self) -> "hb.Font":
        font = hb.Font(hb.Face(hb.Blob.from_file_path(self.file), self.index))
        font.scale = (UNITS, UNITS)
        return font

    @cached_property
    def _spans(self) -> list[range]:
        ends = (span.split("-") for span in self.charset.split())
        return [range(int(end[0], 16), int(end[-1], 16) + 1) for end in ends]


def faces(language: str, *, formal: bool) -> list[Face]:
    """Every font that adds a letter, best first. The formal style is for a typed signature."""
    han = next((style for tag, style in _HAN_STYLES.items() if f"{language.lower()}-".startswith(f"{tag}-")), "SC")
    if formal:
        return _matching(f"Noto Serif,Noto Naskh Arabic,Noto Serif Hebrew,Noto Serif CJK {han},Noto Sans:italic")
    return _matching(f"Noto Sans,Noto Sans Arabic,Noto Sans Hebrew,Noto Sans CJK {han}")


@cache
def _matching(pattern: str) -> list[Face]:
    command = ["fc-match", "--sort", "--format", "%{file}\t%{index}\t%{charset}\n", f"{pattern}:outline=true"]
    try:
        rows = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    except (OSError, subprocess.CalledProcessError):
        rows = []
    if not rows:
        raise KioskError("The station finds no fonts. Install fontconfig, fonts-noto-core and fonts-noto-cjk.")
    return [Face(file, int(index), charset) for file, index, charset in (row.split("\t") for row in rows)]
