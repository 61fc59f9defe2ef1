"""Forms at the real window: a very long one, and the taps that the demo's packet takes."""

import asyncio
import gc
import statistics
import time
from collections import Counter
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from itertools import count

import qasync
from PySide6.QtWidgets import QApplication

from kiosk import files, settings, web
from kiosk.api import Environment, StepFailed
from kiosk.api.views import Greeting, Idle
from kiosk.patchwork.clock import Clock
from kiosk.sandbox.console.examples import EXAMPLES
from kiosk.station import memory
from kiosk.steps.signature import views
from kiosk.steps.signature.arguments import SignatureArguments
from kiosk.steps.signature.flow import CollectSignature
from kiosk.ui.loop import new_loop
from tests.trials.bench import long_forms
from tests.ui.stage import staged

TYPED = {"birth_date": "03041980", "reason": "hearing test"}


@asynccontextmanager
async def at_the_window(sandbox, size=(1280, 800)):
    """Yields the person, and a function that starts a signature."""
    clock, tasks, numbers = Clock(), [], count()
    clock.observe(datetime.now(UTC))
    tables = settings.parse(sandbox.settings(), sandbox.folder / "kiosk.toml")

    def begin(**given):
        for task in tasks:
            task.cancel()
        tasks[:] = [task for task in tasks if not task.done()]  # or each collection would walk all earlier forms
        folder, args = files.make_folder(sandbox.folder / f"record-{next(numbers)}"), SignatureArguments.read(given)
        step = CollectSignature(environment, person.window, folder, args, ("run", "call"))
        tasks.append(asyncio.create_task(step.run()))
        return step, tasks[-1]

    async with web.new_client() as http:
        environment = Environment(tables, http, clock)
        with staged(size) as person:
            person.window.present(Idle())
            try:
                yield person, begin
            finally:
                for task in tasks:
                    task.cancel()
                person.window.present(Idle())
                await asyncio.gather(*tasks, return_exceptions=True)
                await environment.close()


async def longest_stall(work):
    """In milliseconds, while `work` runs."""
    task, longest = asyncio.ensure_future(work), 0
    while not task.done():
        before = time.perf_counter()
        await asyncio.sleep(0.002)
        longest = max(longest, time.perf_counter() - before - 0.002)
    await task
    return 1000 * longest


async def _longest_turn(work):
    """Milliseconds of CPU time of the window's thread, which other programs' load hardly changes."""
    task, longest = asyncio.ensure_future(work), 0
    while not task.done():
        before = time.thread_time()
        await asyncio.sleep(0.001)
        longest = max(longest, time.thread_time() - before)
    await task
    return 1000 * longest


async def _opening(person, begin, name):
    """Milliseconds to the greeting, and from there to the first question, with each button pressed once it works."""
    started = time.perf_counter()
    begin(document_id=name)
    await asyncio.sleep(0)
    await person.sees(Greeting)
    greeted = time.perf_counter()
    await person.press("Return")
    await person.sees(views.Reading)
    await person.until(lambda: person.screen.view.pages.viewed, "the first page")
    shown = time.perf_counter()
    await person.press("Return")
    await person.until(lambda: isinstance(person.screen.view, views.Filling | views.Signing), "the first question")
    asked = time.perf_counter()
    await asyncio.sleep(0.5)  # the workers finish what they do ahead of a seal
    return [1000 * each for each in (greeted - started, shown - greeted, asked - greeted)]


async def _long_form(sandbox):
    forms = {
        "no fields, 40 pages": (40, 50, None),
        **{f"2,000 fields, {shape}": (40, 50, shape) for shape in long_forms.SHAPES},
        "8,000 fields, 160 pages": (160, 50),
        "no fields, 400 pages": (400, 5, None),
        "2,000 fields, 400 pages": (400, 5),
    }
    for name, form in {**forms, "huge": (201, 50)}.items():
        (sandbox.documents / f"{name}.pdf").write_bytes(long_forms.long_form(*form))
    async with at_the_window(sandbox) as (person, begin):
        await _opening(person, begin, next(iter(forms)))  # starts the workers
        gc.freeze()  # as the station does once it has started
        started = time.perf_counter()
        (refusal,) = await asyncio.gather(begin(document_id="huge")[1], return_exceptions=True)
        assert isinstance(refusal, StepFailed), refusal
        refused = time.perf_counter() - started
        openings = []
        for name in forms:
            times = map(statistics.median, zip(*[await _opening(person, begin, name) for _ in range(3)], strict=True))
            figure = "{:.0f} ms; then page 1 in {:.0f}, first question in {:.0f}".format(*times)
            openings.append((f"{name}: to the greeting", figure))
        arriving = await _longest_turn(_opening(person, begin, "8,000 fields, 160 pages"))
        begin(document_id="2,000 fields, mixed")
        await person.sees(Greeting)
        await person.press("Return")
        await person.sees(views.Reading)

        async def read():
            await person.tap("Big text")
            for key in [*["PageDown"] * 20, "End", "Home"]:
                await person.press(key)
                await asyncio.sleep(0.05)
            for _ in range(3):
                await person.tap("Larger")

        await person.until(lambda: person.screen.view.pages.viewed, "the first page")
        reading = await longest_stall(read())
        await person.press("Return")
        moves, work = [], []

        async def fill():
            for _ in range(120):
                view = await person.sees(views.Filling)
                await person.press("1")
                started, used = time.perf_counter(), time.thread_time()
                person.screen.enter()
                while person.screen.view is view:
                    await asyncio.sleep(0)
                await qasync.asyncWrap(QApplication.processEvents)
                moves.append(1000 * (time.perf_counter() - started))
                work.append(1000 * (time.thread_time() - used))

        filling = await longest_stall(fill())
    return [
        *openings,
        (
            "2,000 fields: to the next one painted, median and worst",
            f"{statistics.median(moves):.0f} and {max(moves):.0f} ms",
        ),
        ("2,000 fields: the same in the window's CPU time", f"{statistics.median(work):.0f} and {max(work):.0f} ms"),
        ("8,000 fields: longest stall while it opens, in CPU time", f"{arriving:.0f} ms"),
        ("2,000 fields: longest stall in the form, in reflowed text", f"{filling:.0f} and {reading:.0f} ms"),
        ("10,050 fields: to the refusal", f"{refused * 1000:.0f} ms"),
    ]


async def play_packet(person, begin, look=None):
    """Counts what a finger does."""
    step, task = begin(**EXAMPLES["packet"].args)
    counts = Counter()
    await person.sees(Greeting)
    while not task.done():
        await person.until(
            lambda: task.done() or (person.screen.main_button and not person.screen.is_answered), "a question"
        )
        if task.done():
            break
        screen, view = person.screen, person.screen.view
        await person.wait_for_buttons()
        if isinstance(view, views.Marking):
            await person.sign()
            counts["drawings"] += 1
        elif isinstance(view, views.Filling) and screen.input.editor:
            for letter in TYPED[view.field.name]:
                await person.tap("Space" if letter == " " else letter)
                counts["keys"] += 1
        elif isinstance(view, views.Filling):
            options = screen.input.options
            await person.click(options.viewport(), options.visualItemRect(options.item(0)).center())
            counts["taps"] += 1
        if look:
            await look()
        await person.tap(screen.main_button.accessibleName())
        counts["taps"] += 1
        await person.until(lambda view=view: person.screen.view is not view, "the next screen")
    assert not task.result().detail["required_empty"]
    return counts, step.closing(task.result())


async def _packet(sandbox):
    async with at_the_window(sandbox) as (person, begin):
        counts, _ = await play_packet(person, begin)
    figure = f"{counts['taps']} taps, {counts['keys']} keys, {counts['drawings']} drawings"
    return [("four pages: 4 answers, 2 initials and a signature", figure)]


def _run(benchmark):
    with asyncio.Runner(loop_factory=new_loop) as runner, memory.no_full_collections():  # as in the station's steps
        return runner.run(benchmark)


def long_form(sandbox):
    return _run(_long_form(sandbox))


def packet(sandbox):
    return _run(_packet(sandbox))
