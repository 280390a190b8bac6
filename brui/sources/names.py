"""Names for tools from elsewhere."""

import re
from collections import Counter
from collections.abc import Sequence
from zlib import crc32

MAX_NAME_CHARS = 64


def allowed_names(given: Sequence[str]) -> list[str]:
    """Models allow few characters in a tool's name. Names that this would make alike get a checksum."""
    plain = [re.sub(r"[^A-Za-z0-9_-]", "_", name)[:MAX_NAME_CHARS] for name in given]
    uses = Counter(plain)
    return [
        new if new == old or uses[new] == 1 else with_checksum(new, old) for old, new in zip(given, plain, strict=True)
    ]


def with_checksum(name: str, of: str) -> str:
    return f"{name[: MAX_NAME_CHARS - 9]}_{crc32(of.encode(errors='replace')):08x}"
