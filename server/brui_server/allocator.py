"""Keeps the C allocator from hoarding what a busy server has freed."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE_BYTES = 2**20


def give_back_freed_memory() -> None:
    """Left alone, glibc raises these two bounds to fit the largest block that was freed.

    Long audio and large messages then come from each thread's heap, which keeps its peak for good. The process seems
    to leak until every heap has had its turn.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        libc.mallopt(_M_TRIM_THRESHOLD, 4 * _LARGE_BYTES)
