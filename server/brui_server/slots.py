"""A bound on work in progress, of which no user gets all."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from brui_server.errors import busy


class Slots:
    """Refuses more than `size` at once, and more than a quarter of that to one user."""

    def __init__(self, size: int, what: str, limit: str = "", *, least_per_user: int = 1) -> None:
        """`what` is counted, and `limit` names the setting."""
        self._size = self._free = size
        self._per_user = max(least_per_user, size // 4)
        self._taken_by: Counter[str] = Counter()
        self._what = f"{what} at once ({limit})" if limit else f"{what} at once"

    @contextmanager
    def take(self, subject: str | None = None, count: int = 1) -> Iterator[None]:
        self.acquire(subject, count)
        try:
            yield
        finally:
            self.release(subject, count)

    def acquire(self, subject: str | None, count: int) -> None:
        if subject and self._taken_by[subject] + count > self._per_user:
            raise busy(f"One user may have {self._per_user:,} {self._what}. Try again shortly.")
        if count > self._free:
            raise busy(f"The server is at its limit of {self._size:,} {self._what}. Try again shortly.")
        self._free -= count
        if subject:
            self._taken_by[subject] += count

    def release(self, subject: str | None, count: int) -> None:
        self._free += count
        if subject:
            self._taken_by[subject] -= count
            if not self._taken_by[subject]:
                del self._taken_by[subject]
