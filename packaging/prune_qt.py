"""Cuts an installed PySide6 down to the modules and plugins that the station uses, and the libraries they link to."""

import re
import subprocess
import sys
from pathlib import Path

MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg", "QtTest")
PLUGINS = (
    "iconengines/libqsvgicon.so",
    "imageformats/libqjpeg.so",
    "imageformats/libqsvg.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforms/libqoffscreen.so",
    "platforms/libqwayland.so",
    "platforms/libqxcb.so",
    "wayland-decoration-client/libbradient.so",
    "wayland-graphics-integration-client/libqt-plugin-wayland-egl.so",
    "wayland-shell-integration/libxdg-shell.so",
    "xcbglintegrations/libqxcb-egl-integration.so",
    "xcbglintegrations/libqxcb-glx-integration.so",
)


def linked_names(library: Path) -> list[str]:
    headers = subprocess.run(["objdump", "-p", library], capture_output=True, text=True, check=True).stdout
    return re.findall(r"NEEDED\s+(\S+)", headers)


def prune(pyside: Path) -> None:
    bundled = {file.name: file for file in pyside.rglob("lib*.so.*")}
    kept = {*pyside.glob("*.py"), *(pyside / "support").rglob("*.py")}
    wanted = [pyside / f"{module}.abi3.so" for module in MODULES] + [pyside / "Qt/plugins" / name for name in PLUGINS]
    while wanted:
        if (library := wanted.pop()) not in kept:
            kept.add(library)
            wanted += [bundled[name] for name in linked_names(library) if name in bundled]
    for path in sorted(pyside.rglob("*"), reverse=True):
        if not path.is_dir():
            if path not in kept:
                path.unlink()
        elif not any(path.iterdir()):
            path.rmdir()


if __name__ == "__main__":
    prune(Path(sys.argv[1]))
