"""Cuts the bytes of an event stream into the payloads of its `data` lines."""

from brui.errors import ModelError

MAX_LINE_BYTES = 8 * 2**20


class DataLines:
    """Feed it bytes, split anywhere.

    Chat servers put one JSON value on each `data` line, and some leave out the blank line after it,
    so a payload is a line and not an event.
    """

    def __init__(self) -> None:
        self._unfinished = bytearray()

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
        return [
            payload
            for line in whole.removeprefix(b"\xef\xbb\xbf").splitlines()
            if line.startswith(b"data:") and (payload := line[5:].strip())
        ]

    def close(self) -> list[bytes]:
        """The last line, if it had no line end."""
        return self.feed(b"\n")
