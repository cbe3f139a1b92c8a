"""Keeps a fork from copying the library's threads and locks in the middle of their work."""

import contextlib
import os
import threading
from collections.abc import Callable, Iterator


class ForkGate:
    """Calls pass through it, and a fork waits until those of other threads have left."""

    def __init__(self, stop_threads: Callable[[], object]) -> None:
        self._stop_threads = stop_threads
        self._inside: list[int] = []
        self._open()
        os.register_at_fork(
            before=self._close, after_in_parent=self._reopen, after_in_child=self._open
        )

    def __enter__(self) -> None:
        thread = threading.get_ident()
        with self._lock:
            while self._forks > 0 and thread not in self._inside:
                self._change.wait()
            self._inside.append(thread)

    def __exit__(self, *failure: object) -> None:
        with self._lock:
            self._inside.remove(threading.get_ident())
            if self._forks > 0:
                self._change.notify_all()

    @contextlib.contextmanager
    def step_out(self) -> Iterator[None]:
        """For a callback that waits, perhaps for a process that is yet to be forked."""
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()

    def _open(self) -> None:
        self._lock = threading.RLock()
        self._change = threading.Condition(self._lock)
        self._forks = 0

    def _close(self) -> None:
        with self._change:
            self._forks += 1
            self._change.wait_for(lambda: set(self._inside) <= {threading.get_ident()})
            if not self._inside:
                self._stop_threads()

    def _reopen(self) -> None:
        with self._change:
            self._forks -= 1
            self._change.notify_all()
