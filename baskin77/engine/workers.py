"""Threads over small pieces of work. The kernel releases the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from baskin77.errors import whole_number

Task = TypeVar("Task")
Result = TypeVar("Result")
MAX_WORKERS = 256


def worker_count(workers: int | None) -> int:
    if workers is not None:
        return whole_number("workers", workers, 1, MAX_WORKERS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int | None
) -> Iterator[Result]:
    """Results in the order of their tasks, so that no sum depends on the number of workers.

    Few tasks are queued at a time: memory stays flat, and Ctrl-C waits only for those running.
    """
    count = worker_count(workers)
    if count == 1:
        yield from map(work, tasks)
        return
    pool = ThreadPoolExecutor(count)
    queued: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            queued.append(pool.submit(work, task))
            if len(queued) > 3 * count:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
