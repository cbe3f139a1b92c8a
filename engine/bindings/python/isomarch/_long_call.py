"""Native calls that take long: their progress, their callbacks and Ctrl-C."""

import threading
from collections.abc import Callable
from typing import Any

from . import _structs
from ._library import call, fork_gate

Progress = Callable[[str, float], object]


class LongCall:
    def __init__(self, progress: Progress | None = None) -> None:
        if progress is not None and not callable(progress):
            raise TypeError("progress must be a function of a stage and a fraction")
        self._listener = progress
        self._failure: BaseException | None = None
        self._kept: list[object] = []

    def keep(self, memory: object) -> None:
        """After a second Ctrl-C the call may outlive its caller, and must still have this."""
        self._kept.append(memory)

    @property
    def goes_on(self) -> bool:
        return self._failure is None

    def callback(self, function: Callable[..., int], failed: int = 0) -> Callable[..., int]:
        """Wraps a function for native code: an exception ends the call, and it returns `failed`."""

        def guarded(*arguments: Any) -> int:
            try:
                with fork_gate.step_out():
                    return function(*arguments) if self.goes_on else failed
            except BaseException as failure:
                self._fail(failure)
                return failed

        return guarded

    def progress(self) -> _structs.Progress:
        if self._listener is None:
            return _structs.Progress(_structs.Report(lambda *_: self.goes_on))
        listener = self._listener

        def report(_: object, stage: bytes, fraction: float) -> int:
            listener(stage.decode(), fraction)
            return 1

        return _structs.Progress(_structs.Report(self.callback(report)))

    def run(self, name: str, *arguments: object) -> None:
        done = threading.Event()

        def work() -> None:
            try:
                call(name, *arguments)
            except Exception as failure:
                self._fail(failure)
            done.set()

        if threading.current_thread() is threading.main_thread():
            # Signals raise on the main thread, and ctypes would swallow that within a callback.
            worker = threading.Thread(target=work, name="isomarch")
            try:
                worker.start()
                done.wait()
            except BaseException as interruption:
                self._fail(interruption)
                if worker.is_alive():
                    done.wait()
        else:
            work()
        if self._failure is not None:
            raise self._failure

    def _fail(self, failure: BaseException) -> None:
        self._failure = self._failure or failure
