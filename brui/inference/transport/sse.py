"""Cuts the bytes of an event stream into the payloads of its `data` lines."""

import re

from brui.errors import ModelError

MAX_LINE_BYTES = 8 * 2**20

_DATA = re.compile(rb"\ndata:[ \t]*+(.+)")


class DataLines:
    """Feed it bytes, split anywhere.

    Chat servers put one JSON value on each `data` line, and some leave out the blank line after it,
    so a payload is a line and not an event. The payload of an `error` event is wrapped like any other error.
    """

    def __init__(self) -> None:
        self._unfinished = bytearray()
        self._is_error = False

    def feed(self, data: bytes) -> list[bytes]:
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        if not end:
            self._unfinished += data
            if len(self._unfinished) > MAX_LINE_BYTES:
                raise ModelError(f"The model's stream has a line of more than {MAX_LINE_BYTES // 2**20} MiB.")
            return []
        whole = bytes(self._unfinished) + data[:end]
        self._unfinished[:] = data[end:]
        # Unlike text, bytes split on CR and LF only, so U+2028 inside a JSON string stays whole.
        whole = whole.removeprefix(b"\xef\xbb\xbf")
        if not (self._is_error or b"\r" in whole or b"error\n" in whole or b"error " in whole):  # as nearly always
            return list(map(bytes.rstrip, _DATA.findall(b"\n" + whole)))
        payloads = []
        for line in whole.splitlines():
            if line.startswith(b"data:"):
                if payload := line[5:].strip():
                    payloads.append(b'{"error":[%b]}' % payload if self._is_error else payload)
            elif line.startswith(b"event:"):
                self._is_error = self._is_error or line[6:].strip() == b"error"
        return payloads

    def close(self) -> list[bytes]:
        """The last line, if it had no line end."""
        return self.feed(b"\n")
