"""Threads that take tasks by priority. They spend their time waiting for launchers."""

import threading
from collections.abc import Callable
from itertools import count
from queue import PriorityQueue
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Future(Generic[T]):
    """Like concurrent.futures' own, whose import takes as long as judging ten cases."""

    value: T
    error: BaseException | None = None

    def __init__(self) -> None:
        self.pending = threading.Lock()
        self.pending.acquire()

    def result(self) -> T:
        with self.pending:
            if self.error:
                raise self.error
            return self.value


class Workers:
    def __init__(self, jobs: int) -> None:
        self.tasks: PriorityQueue[tuple[float, int, Any]] = PriorityQueue()
        self.arrivals = count()
        self.threads = [threading.Thread(target=self.work, daemon=True) for _ in range(jobs)]
        for thread in self.threads:
            thread.start()

    def submit(self, priority: float, task: Callable[..., T], *arguments: Any) -> Future[T]:
        """Lower priorities go first, and equal ones in order of arrival."""
        future: Future[T] = Future()
        self.tasks.put((priority, next(self.arrivals), (future, task, arguments)))
        return future

    def work(self) -> None:
        while work := self.tasks.get()[2]:
            future, task, arguments = work
            try:
                future.value = task(*arguments)
            except BaseException as error:
                future.error = error
            future.pending.release()

    def close(self) -> None:
        """Drop the tasks that wait, and wait for those that run."""
        for _ in self.threads:
            self.tasks.put((float("-inf"), next(self.arrivals), None))
        for thread in self.threads:
            thread.join()
