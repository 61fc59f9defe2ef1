"""The asyncio loop that runs on Qt's."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import qasync

from kiosk.ui.application import application


def new_loop() -> asyncio.AbstractEventLoop:
    loop: asyncio.AbstractEventLoop = qasync.QEventLoop(application())
    loop.set_default_executor(ThreadPoolExecutor(64))  # so that hung name look-ups leave threads for the disk
    return loop
