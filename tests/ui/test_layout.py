import asyncio
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor

from kiosk import plugins
from kiosk.settings import LANGUAGES
from kiosk.station.catalogue import Catalogue
from kiosk.ui.language import names
from kiosk.ui.loop import new_loop
from kiosk.ui.screens.options import Preferences
from kiosk.ui.screens.table import SCREENS
from kiosk.ui.staff.table import STAFF_SCREENS
from kiosk.ui.theme import Theme, contrast
from tests.ui.inspection import faults, place
from tests.ui.scenes import awkward_scenes, every_scene
from tests.ui.stage import logo, settle, staged

SMALL, USUAL, UPRIGHT, NARROW, WIDE = (800, 480), (1280, 800), (1080, 1920), (480, 800), (1920, 1080)
MIDDLE = QRect(390, 300, 500, 200)
LOWEST_PAD = 150


async def tour(folder, size, language, scenes=every_scene, **modes):
    found, kinds, corners = [], set(), set()
    screen = {"language": language, "name": "Example Clinic " * 6, "logo": logo(folder), **modes}
    may_scroll = scenes is awkward_scenes
    with staged(size, screen=screen) as stage:
        async for name in scenes(stage, folder, language):
            await settle()
            found += [f"{name}: {fault}" for fault in faults(stage.window, may_scroll)]
            kinds.add(type(stage.screen.view))
            if main := stage.screen.main_button:
                corners.add((place(main).bottomLeft() if language == "ar" else place(main).bottomRight()).toTuple())
            if name == "pad empty" and stage.screen.pad.height() * stage.window.devicePixelRatio() < LOWEST_PAD:
                found.append(f"{name}: the pad is {stage.screen.pad.height()} pixels high")
            if size == USUAL and name.startswith(("welcome", "reading", "pad")):
                found += [f"{name}: {text} is in the middle" for text in buttons_in_the_middle(stage)]
                if name.startswith("pad") and name != "pad typed" and not place(stage.screen.pad).contains(MIDDLE):
                    found.append(f"{name}: the pad leaves the middle")
    assert not found, "\n".join(found)
    assert len(corners) == 1, corners
    assert scenes is not every_scene or kinds == {*SCREENS, *STAFF_SCREENS, *Catalogue(plugins.steps()).load_screens()}


def buttons_in_the_middle(stage):
    return [name for name, button in stage.buttons().items() if place(button).intersects(MIDDLE)]


@pytest.mark.qt
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("large", [False, True], ids=["usual", "large"])
async def test_every_screen_fits_the_smallest_display(tmp_path, large, language):
    await tour(tmp_path, SMALL, language, large_text=large, high_contrast=large)


@pytest.mark.qt
@pytest.mark.parametrize(
    ("size", "language", "large"),
    [
        *((USUAL, "en", False), (USUAL, "ar", False), (USUAL, "de", False), (USUAL, "fr", True)),
        *((UPRIGHT, "en", False), (UPRIGHT, "zh", False), (UPRIGHT, "de", True), (WIDE, "es", False)),
        *((NARROW, "fr", False), (NARROW, "ar", True), (NARROW, "vi", True)),
    ],
    ids=str,
)
async def test_other_sizes_and_modes_fit(tmp_path, size, language, large):
    await tour(tmp_path, size, language, large_text=large, high_contrast=large)


@pytest.mark.qt
async def test_the_languages_of_a_crowded_upright_screen_are_one_tap_away():
    with staged(NARROW, screen={"large_text": True}) as stage:
        stage.window.present(Preferences("en", large_text=True, high_contrast=False))
        await settle()
        assert "Deutsch" not in stage.buttons()
        stage.push("Language")
        await settle()
        assert set(names().values()) <= set(stage.buttons())
        assert list(faults(stage.window, may_scroll=False)) == []


@pytest.mark.qt
@pytest.mark.parametrize(("size", "language"), [(SMALL, "de"), (USUAL, "en"), (NARROW, "ar")], ids=str)
async def test_text_from_outside_stays_plain_and_inside(tmp_path, size, language):
    await tour(tmp_path, size, language, awkward_scenes)


@pytest.mark.parametrize(("scale", "width", "height"), [(1.5, 853, 533), (2, 640, 400), (2, 960, 540)])
def test_scaled_displays_fit(tmp_path, scale, width, height):
    """Qt takes its scale when it starts."""
    command = [sys.executable, "-m", "tests.ui.test_layout", tmp_path, str(width), str(height)]
    env = os.environ | {"QT_SCALE_FACTOR": str(scale)}
    done = subprocess.run(command, env=env, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("high_contrast", [False, True])
@pytest.mark.parametrize("accent", ["#0b6b63", "#ffe680", "#ffffff", "#000000", "#ff0000", "#00ffff", "#767676"])
def test_text_stands_out_from_its_ground(accent, high_contrast):
    theme = Theme(*USUAL, 1, accent, high_contrast=high_contrast)
    pairs = [(text, ground) for text in ("ink", "muted", "alert") for ground in ("paper", "tint", "white")]
    for text, ground in [*pairs, ("white", "accent"), ("white", "pressed")]:
        colours = (QColor(theme.colours.get(name, name)) for name in (text, ground))
        assert contrast(*colours) >= 4.5, (text, ground)


if __name__ == "__main__":
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(tour(Path(sys.argv[1]), (int(sys.argv[2]), int(sys.argv[3])), "de"))
