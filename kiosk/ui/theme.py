"""Sizes, colours and pictures. Everything is measured in `em`, which follows the window."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import Template

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from kiosk.files import RESOURCES

MIN_CONTRAST = 4.5
MIN_TEXT_PIXELS, MIN_TARGET_PIXELS = 20, 56
# The colours that the SVG files are drawn in, each replaced by the theme's own.
_DRAWN_IN = {"#0b6b63": "accent", "#e0efed": "tint", "#1c2530": "ink", "#b3400c": "alert"}


def contrast(one: QColor, other: QColor) -> float:
    def luminance(colour: QColor) -> float:
        channels = (colour.redF(), colour.greenF(), colour.blueF())
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@dataclass(frozen=True)
class Theme:
    width: int
    height: int
    scale: float
    accent: str
    large_text: bool = False
    high_contrast: bool = False

    @cached_property
    def em(self) -> int:
        short = min(self.width, self.height)
        em = max(MIN_TEXT_PIXELS / self.scale, short / 33 if self.upright else min(short / 33, self.width / 40))
        return round(max(em, min(em * 1.3, short / 20)) if self.large_text else em)

    @property
    def upright(self) -> bool:
        return self.height > self.width

    @property
    def roomy(self) -> bool:
        return min(self.width, self.height) >= 28 * self.em

    @property
    def is_cramped(self) -> bool:
        """Too small for the header, a question and an on-screen keyboard together."""
        return not self.roomy and self.height < (16 if self.upright else 10) * self.target

    @property
    def gap(self) -> int:
        return round(self.em * (0.6 if self.roomy else 0.33 if self.large_text else 0.4))

    @property
    def margin(self) -> int:
        return round(self.em * (1.5 if self.roomy else 0.5 if self.large_text else 0.6))

    @property
    def target(self) -> int:
        return max(round(self.em * (2.8 if self.roomy or not self.large_text else 2.33)), self.least_target)

    @property
    def least_target(self) -> int:
        """A key may be this narrow, so that a keyboard keeps its rows on an upright screen."""
        return round(MIN_TARGET_PIXELS / self.scale)

    @cached_property
    def colours(self) -> dict[str, str]:
        accent = QColor(self.accent)
        while contrast(accent, QColor("white")) < (7 if self.high_contrast else MIN_CONTRAST):
            accent = accent.darker(110)
        tint = QColor(*(round(255 - (255 - c) * 0.13) for c in (accent.red(), accent.green(), accent.blue())))
        own = {"accent": accent.name(), "pressed": accent.darker(135).name(), "tint": tint.name(), "faint": "#8b949e"}
        if self.high_contrast:
            return own | dict.fromkeys(("ink", "muted", "edge", "rim"), "#000") | {"paper": "#fff", "alert": "#8a1c00"}
        own["rim"] = own["tint"]
        return own | {"paper": "#f8f7f4", "ink": "#1c2530", "muted": "#4d5866", "edge": "#cdd2d6", "alert": "#a83a09"}

    def colour(self, name: str) -> QColor:
        return QColor(self.colours[name])

    @cached_property
    def style_sheet(self) -> str:
        in_em = {"title": 1.85 if self.roomy else 1.45, "heading": 1.2, "radius": 0.6, "half": 0.5, "quarter": 0.25}
        in_em |= {"pad": 0.85 if self.roomy else 0.7, "main": 8 if self.roomy else 5}
        sizes = {name: round(self.em * size) for name, size in in_em.items()}
        sizes |= {"em": self.em, "target": self.target - 4, "line": 2 if self.high_contrast else 1}
        sizes["key"] = self.least_target - 4
        sizes |= {"bold_pad": sizes["pad"] - 2, "bold_target": sizes["target"] - 4}  # inside a border twice as thick
        return Template((RESOURCES / "style.qss").read_text()).substitute(self.colours | sizes)

    def drawing(self, name: str) -> QSvgRenderer:
        text = (RESOURCES / f"{name}.svg").read_text()
        for drawn, role in _DRAWN_IN.items():
            text = text.replace(drawn, f"${role}")
        return QSvgRenderer(Template(text).substitute(self.colours).encode())

    @property
    def icon_size(self) -> QSize:
        return QSize(round(self.em * 1.3), round(self.em * 1.3))

    def icon(self, name: str) -> QIcon:
        return _icon(self, name)


@lru_cache(maxsize=64)
def _icon(theme: Theme, name: str) -> QIcon:
    pixmap = QPixmap(theme.icon_size * theme.scale)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        theme.drawing(f"icons/{name}").render(painter, QRectF(pixmap.rect()))
    pixmap.setDevicePixelRatio(theme.scale)
    return QIcon(pixmap)
