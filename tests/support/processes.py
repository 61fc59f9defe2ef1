"""What Linux knows of a process and its descendants."""

import os
from contextlib import suppress
from pathlib import Path


def _read(pid, name):
    with suppress(OSError):
        return Path(f"/proc/{pid}/{name}").read_text()
    return ""


def _stat(pid):
    return _read(pid, "stat").rpartition(") ")[2].split()


def family(root):
    parents = {int(name): fields[1] for name in os.listdir("/proc") if name.isdigit() and (fields := _stat(name))}  # noqa: PTH208
    members = [root]
    for member in members:
        members.extend(pid for pid, parent in parents.items() if parent == str(member))
    return members


def workers(root, module):
    return [pid for pid in family(root) if module in _read(pid, "cmdline").split("\0")]


def cpu_seconds(root):
    """Children that have ended are included."""
    return sum(int(ticks) for pid in family(root) for ticks in _stat(pid)[11:15]) / os.sysconf("SC_CLK_TCK")


def megabytes(pids, measure="Pss"):
    """Pss counts shared libraries once. Rss does not change when other programs use them too."""
    lines = (line.split() for pid in pids for line in _read(pid, "smaps_rollup").splitlines())
    return sum(int(line[1]) for line in lines if line[0] == f"{measure}:") / 1024
