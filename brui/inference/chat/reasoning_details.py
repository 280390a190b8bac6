"""Joins the pieces of OpenRouter's `reasoning_details`, since a signature holds only for a whole block."""

from collections.abc import Iterable
from typing import Any

_TEXT_KEYS = {"reasoning.text": "text", "reasoning.summary": "summary"}


def merged_details(pieces: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Pieces of one type and index are one block. Encrypted blocks come whole."""
    blocks: list[list[dict[str, Any]]] = []
    open_blocks: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for piece in pieces:
        place = kind, _ = str(piece.get("type")), str(piece.get("index"))
        block = open_blocks.get(place)
        # Some models give every block the index 0. A signature then shows where one ends.
        if not block or kind not in _TEXT_KEYS or (block[-1].get("signature") and piece.get("text")):
            blocks.append(block := [])
            open_blocks[place] = block
        block.append(piece)
    return list(map(_whole, blocks))


def _whole(pieces: list[dict[str, Any]]) -> dict[str, Any]:
    block = pieces[0] | {key: value for piece in pieces for key, value in piece.items() if value}
    if (key := _TEXT_KEYS.get(str(block.get("type")))) in block:
        block[key] = "".join(str(piece.get(key) or "") for piece in pieces)
    return block
