"""The station's side of the scanner: one killable worker per job, with a spare kept ready."""

import asyncio
import contextlib
import signal
from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from kiosk.observable import Observable
from kiosk.outcomes import Code, StepFailed
from kiosk.scanner import devices, memory
from kiosk.scanner.model import Abilities, Device, End, Job, Progress, ScanFault, ScannedSheet
from kiosk.scanner.settings import DeviceSettings
from kiosk.waiting import first
from kiosk.workers.handle import FunctionNames, Worker
from kiosk.workers.process import WorkerLost, WorkerStalled

if TYPE_CHECKING:
    from kiosk.scanner import worker as functions
else:
    functions = FunctionNames()

MODULE = "kiosk.scanner.worker"
# A side's two large buffers then go back to the system at once, and huge pages make fresh ones cheap.
_MEMORY = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=4194304"}
LISTING_SECONDS = 45
STOP_SECONDS = 0.7
RELEASE_SECONDS = 3
GONE_SECONDS = 5
LAST_PAGE_SECONDS = 2  # the last page has the cores before the next spare starts
LOOK_AGAIN_SECONDS = {True: 60, False: 15}  # by whether the scanner was there


class Scanner(Observable):
    """`found` and `fault` say what was last seen of the device. Both are None before the first look."""

    def __init__(self, settings: DeviceSettings, memory_file: Path | None = None) -> None:
        super().__init__()
        self._settings, self._memory_file = settings, memory_file
        self.found: Abilities | None = None
        self.fault: StepFailed | None = None
        self._last_device = memory.load(memory_file) if memory_file and not settings.device else None
        self._device_lock = asyncio.Lock()
        self._wanted_for_a_job, self._job_ended = asyncio.Event(), asyncio.Event()
        self._spare: Worker | None = None
        self._releasing: asyncio.Task[None] | None = None

    async def watch(self) -> None:
        """Keeps a worker ready, and the status fresh between jobs."""
        await first(self._keep_a_spare(), self._keep_looking())

    async def devices(self) -> list[Device]:
        async with self._worker(Worker(MODULE)) as worker:
            return devices.scanners(await worker.call(LISTING_SECONDS, functions.listed))

    async def abilities(self) -> Abilities:
        return self.found or await self._look(afresh=False)

    async def scan(self, job: Job, stop: asyncio.Event) -> AsyncGenerator[ScannedSheet | Progress | End, None]:
        """Ends with an `End` or raises `StepFailed`. After `stop` it still gives every sheet that was read whole."""
        job = replace(job, resolution=self._settings.resolution, options=self._settings.options)
        self._wanted_for_a_job.set()
        worker, self._spare = (self._spare or _scanning_worker()).start(), None
        try:
            async with self._worker(worker):
                stopping = asyncio.create_task(_stop_on(stop, worker))
                settings = self._settings
                events = worker.stream(settings.stall_seconds, functions.scan, settings.device, self._last_device, job)
                try:
                    async for event in events:
                        if isinstance(event, Abilities):
                            await self._found(event)
                        else:
                            yield event
                finally:
                    stopping.cancel()
        except StepFailed as failure:
            if stop.is_set():
                yield End.STOPPED
                return
            if failure.code is Code.SCANNER_ERROR:
                await first(self._raise_if_gone(), stop.wait(), asyncio.sleep(GONE_SECONDS))
            raise
        finally:
            self._job_ended.set()

    async def close(self) -> None:
        if self._spare:
            self._spare.kill()
        if self._releasing:
            await self._releasing

    async def _raise_if_gone(self) -> None:
        """A pulled cable shows as an I/O error."""
        try:
            await self._look(afresh=True)
        except StepFailed as failure:
            if failure.code is Code.NO_SCANNER:
                raise

    async def _look(self, afresh: bool) -> Abilities:
        async with self._worker(Worker(MODULE)) as worker:
            if self.found and not afresh:  # another look ended while this one waited its turn
                return self.found
            wanted, overrides = self._settings.device, self._settings.options
            found = await worker.call(
                LISTING_SECONDS, functions.abilities, wanted, self._last_device, self.found, overrides
            )
            await self._found(found)
            return found

    @contextlib.asynccontextmanager
    async def _worker(self, worker: Worker) -> AsyncIterator[Worker]:
        """Lends the device to a worker, and turns the worker's death into a fault."""
        try:
            await self._device_lock.acquire()
        except asyncio.CancelledError:
            worker.kill()
            raise
        try:
            yield worker
        except WorkerLost as lost:
            what = "stopped answering" if isinstance(lost, WorkerStalled) else "crashed"
            raise ScanFault(Code.SCANNER_ERROR, f"The scanner's driver {what}", "restart the scanner") from None
        except StepFailed as failure:
            if failure.code is Code.NO_SCANNER or not self.found:
                self._saw(None, failure)
            raise
        except asyncio.CancelledError:
            worker.kill()
            raise
        finally:
            self._releasing = asyncio.create_task(self._release(worker))

    async def _release(self, worker: Worker) -> None:
        try:
            with contextlib.suppress(Exception):  # the result has been handed over, and the process ends anyway
                if worker.running:
                    await worker.call(RELEASE_SECONDS, functions.release)
        finally:
            worker.kill()
            self._device_lock.release()

    async def _keep_a_spare(self) -> None:
        while True:
            self._spare = self._spare or _scanning_worker()
            with contextlib.suppress(StepFailed, WorkerLost):  # the job that gets this worker will say so
                await self._spare.call(LISTING_SECONDS, functions.warm)
            await self._job_ended.wait()
            self._job_ended.clear()
            await asyncio.sleep(LAST_PAGE_SECONDS)

    async def _keep_looking(self) -> None:
        while True:
            if not self._device_lock.locked():
                self._wanted_for_a_job.clear()
                with contextlib.suppress(StepFailed):
                    await first(self._wanted_for_a_job.wait(), self._look(afresh=True))
            await asyncio.sleep(LOOK_AGAIN_SECONDS[self.found is not None])

    async def _found(self, found: Abilities) -> None:
        is_new, self._last_device = found.device != self._last_device, found.device
        self._saw(found, None)
        if is_new and self._memory_file:
            await asyncio.to_thread(memory.save, self._memory_file, found.device)

    def _saw(self, found: Abilities | None, fault: StepFailed | None) -> None:
        self.found, self.fault = found, fault
        self.changed()


def _scanning_worker() -> Worker:
    return Worker(MODULE, _MEMORY)


async def _stop_on(stop: asyncio.Event, worker: Worker) -> None:
    await stop.wait()
    worker.signal(signal.SIGUSR1)
    await asyncio.sleep(STOP_SECONDS)
    worker.kill()
