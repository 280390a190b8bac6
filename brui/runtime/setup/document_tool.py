"""Puts the application's own pages behind one look-up."""

from collections.abc import Sequence
from typing import Any

from brui.config import DOCUMENT_SEARCH, Page, Tool
from brui.errors import ConfigError
from brui.runtime.setup.declarations import Declarations

_DESCRIPTION = "Search the application's manual. Use it for any question about how something works, or about a rule."
_QUERY = {"type": "string", "description": "The question's key words, in the manual's language."}
_MAX_TITLES_CHARS = 300


def declare_documents(entries: Sequence[Page | str], declarations: Declarations, problems: list[str]) -> None:
    if not entries:
        return
    from brui.sources.documents.files import read_passages
    from brui.sources.documents.index import Index

    try:
        passages = read_passages(entries)
    except ConfigError as error:
        problems += error.problems
        passages = []
    index = Index(passages)

    def search(query: str) -> list[dict[str, Any]]:
        return [{key: value for key, value in each._asdict().items() if value} for each in index.search(query)]

    try:
        tool = _tool([each.title for each in passages])
        declarations.adopt(tool, search, {"label": "Search the manual", "read_only": True, "confirm": False})
    except ConfigError as error:
        problems.append(f"documents: {error} Rename the function that has it.")


def _tool(titles: list[str]) -> Tool:
    """The titles tell the model what the manual covers, and in which language."""
    pages = "; ".join(dict.fromkeys(titles))
    if len(pages) > _MAX_TITLES_CHARS:
        pages = f"{pages[:_MAX_TITLES_CHARS].rpartition('; ')[0]}; and more"
    parameters = {"type": "object", "properties": {"query": _QUERY}, "required": ["query"]}
    description = f"{_DESCRIPTION} Its pages: {pages}."
    return Tool.parse({"function": {"name": DOCUMENT_SEARCH, "description": description, "parameters": parameters}})
