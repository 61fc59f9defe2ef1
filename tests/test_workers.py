import asyncio
import subprocess
import sys

import pytest

from kiosk import files
from kiosk.waiting import first, uninterrupted
from kiosk.workers.process import Worker, WorkerLost, WorkerStalled


async def test_large_values_and_errors_cross_over():
    worker = Worker("operator")
    assert await worker.call("add", b"a" * 5_000_000, b"b", seconds=30) == b"a" * 5_000_000 + b"b"
    with pytest.raises(ZeroDivisionError):
        await worker.call("truediv", 1, 0, seconds=30)
    worker.kill()


async def test_a_crash_and_a_hang_cost_only_the_worker():
    with pytest.raises(WorkerLost):
        await Worker("os").call("_exit", 1, seconds=30)
    hanging = Worker("time")
    with pytest.raises(WorkerStalled):
        await hanging.call("sleep", 600, seconds=0.2)
    assert not hanging.alive


def test_a_busy_worker_dies_with_the_station():
    script = """if True:
        import asyncio, os
        from kiosk.workers.process import Worker
        async def main():
            worker = Worker("time")
            await worker.call("time", seconds=30)
            asyncio.create_task(worker.call("sleep", 600, seconds=600))
            await asyncio.sleep(0)
            os._exit(0)
        asyncio.run(main())"""
    # The worker shares this pipe, so the run ends only when the worker has.
    assert subprocess.run([sys.executable, "-c", script], stderr=subprocess.PIPE, timeout=60).stderr == b""


async def test_a_write_is_finished_before_its_cancellation_is_heard():
    started, may_finish, written = asyncio.Event(), asyncio.Event(), []

    async def write():
        started.set()
        await may_finish.wait()
        written.append(True)

    async def rival():
        await started.wait()
        asyncio.get_running_loop().call_later(0.01, may_finish.set)
        return "rival"

    assert await first(uninterrupted(write()), rival()) == "rival"
    assert written


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    files.write(tmp_path / "a", b"old", 0o600)
    with pytest.raises(OSError, match="full"), files.replacing(tmp_path / "a") as file:
        file.write(b"new")
        raise OSError("full")
    assert [(path.read_bytes(), path.stat().st_mode & 0o777) for path in tmp_path.iterdir()] == [(b"old", 0o600)]
