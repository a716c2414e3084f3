"""Threads that take tasks by priority. They spend their time waiting for launchers."""

import threading
from collections.abc import Callable
from itertools import count
from queue import PriorityQueue, SimpleQueue
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Future(Generic[T]):
    """A value that is collected once."""

    def __init__(self) -> None:
        self.outcome: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()

    def result(self) -> T:
        value, error = self.outcome.get()
        if error:
            raise error
        return value  # type: ignore[no-any-return]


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
                future.outcome.put((task(*arguments), None))
            except BaseException as error:
                future.outcome.put((None, error))

    def close(self) -> None:
        """Drop the tasks that wait, and wait for those that run."""
        for _ in self.threads:
            self.tasks.put((float("-inf"), next(self.arrivals), None))
        for thread in self.threads:
            thread.join()
