"""What all processes that open a PDF share, and a quick way to start one for a single job."""

import ctypes
import gc
import multiprocessing
import os
import signal
import warnings
from concurrent.futures import ProcessPoolExecutor

from kiosk.signing.refusal import Refusal

FILE_SECONDS = 60
ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    "OMP_THREAD_LIMIT": "1",
    "PYTHONWARNINGS": "ignore",  # a warning can quote the document
}
TOO_COMPLEX = Refusal("is so damaged or complex that reading it failed")
_PR_SET_PDEATHSIG = 1
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # imports make many, and leave no garbage


def forked() -> ProcessPoolExecutor:
    """A copy of this process, which need not import again what is loaded. Not for a process that has threads.

    Its results raise `BrokenExecutor` if it crashes or takes over `FILE_SECONDS`.
    """
    return ProcessPoolExecutor(1, multiprocessing.get_context("fork"), _set_up)


def _set_up() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    for number in (signal.SIGINT, signal.SIGALRM):
        signal.signal(number, signal.SIG_DFL)
    signal.alarm(FILE_SECONDS)
    os.environ.update(ENVIRONMENT)
    warnings.simplefilter("ignore")
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
