"""Prints the licence of everything that is installed in a site-packages folder."""

import re
import sys
from importlib.metadata import Distribution
from pathlib import Path

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def declared_licence(library: Distribution) -> str:
    metadata = library.metadata
    classifiers = [line.rpartition(" :: ")[2] for line in metadata.get_all("Classifier", []) if "License ::" in line]
    named = [*metadata.get_all("License-Expression", []), *classifiers, *metadata.get_all("License", [])]
    return named[0].partition("\n")[0] if named else "see its files below"


def print_licences(site: Path) -> None:
    for library in map(Distribution.at, sorted(site.glob("*.dist-info"))):
        if library.name != "patchwork-kiosk":
            print(f"{library.name} {library.version}: {declared_licence(library)}")
    for file in sorted(site.rglob("*")):
        name = str(file.relative_to(site))
        if file.is_file() and LICENCE_FILE.search(name) and file.suffix not in (".py", ".pyc"):
            print(f"\n{'=' * 79}\n{name}\n{'=' * 79}\n{file.read_text(errors='replace')}")


if __name__ == "__main__":
    print_licences(Path(sys.argv[1]))
