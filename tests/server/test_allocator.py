import platform
import subprocess
import sys

import pytest

FREES_ALL_BUT_THE_LAST = """
import psutil
from brui_server.allocator import give_back_freed_memory

give_back_freed_memory()
before = psutil.Process().memory_info().rss
size = 8 * 2**20
bytearray(2 * size)  # freeing this would teach glibc to take the rest from its heap
blocks = [b"x" * size for _ in range(12)]
del blocks[:-1]
print((psutil.Process().memory_info().rss - before) // size)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators are left as they are")
def test_large_blocks_go_back_to_the_system():
    kept = subprocess.run([sys.executable, "-c", FREES_ALL_BUT_THE_LAST], capture_output=True, check=True).stdout
    assert int(kept) <= 2
