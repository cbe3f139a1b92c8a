"""Keeps a fork from copying the library's threads and locks in the middle of their work."""

import contextlib
import os
import threading
import time
import weakref
from collections.abc import Callable, Iterator


class ForkGate:
    """Each thread holds a lock of its own during a call, and a fork takes them all."""

    def __init__(self, stop_threads: Callable[[], object]) -> None:
        self._stop_threads = stop_threads
        self._own = threading.local()
        self._listing = threading.Lock()
        self._locks: "weakref.WeakSet[threading.RLock]" = weakref.WeakSet()
        self._taken = contextlib.ExitStack()
        os.register_at_fork(before=self._close, after_in_parent=self._open,
                            after_in_child=self._open)

    def own_lock(self) -> "threading.RLock":
        if not hasattr(self._own, "lock"):
            with self._listing:
                lock = threading.RLock()
                self._locks.add(lock)
                self._own.lock = lock
        own: threading.RLock = self._own.lock
        return own

    @contextlib.contextmanager
    def step_out(self) -> Iterator[None]:
        """For a callback into other code, which may need a lock that a fork has taken."""
        self.own_lock().release()
        try:
            yield
        finally:
            self.own_lock().acquire()

    def _close(self) -> None:
        self._listing.acquire()
        self._taken.callback(self._listing.release)
        for lock in list(self._locks):
            self._taken.enter_context(lock)
        if not self._stop_threads():
            time.sleep(0.005)  # By then idle threads are asleep, and hold no lock.

    def _open(self) -> None:
        self._taken.pop_all().close()
