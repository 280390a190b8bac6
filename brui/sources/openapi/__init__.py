"""The operations of an existing HTTP API as tools.

`document` reads the description, `naming` names and selects its operations, and `operation` gives each its arguments,
with `schemas` and `unions`. For a call, `request` writes the arguments as HTTP, `service` adds the user's headers and
sends it through `remote` or `in_process`, and `answer` says what became of it.
"""

import logging
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

from brui.config import Api
from brui.errors import ConfigError
from brui.sources.openapi.document import Document, Unusable, is_url, read_file
from brui.sources.openapi.in_process import InProcess
from brui.sources.openapi.naming import selected, tool_names
from brui.sources.openapi.operation import Operation, OperationReader
from brui.sources.openapi.service import HeaderSource, Service, Transport

__all__ = ["Operation", "openapi"]

log = logging.getLogger("brui")


def openapi(
    source: Any,
    *,
    base_url: str | None = None,
    headers: HeaderSource | None = None,
    include: Iterable[str] | None = None,
    prefix: str = "",
) -> list[Operation]:
    """An API's operations, as items for `Setup`'s list. Raises ConfigError.

    `source` is a FastAPI application, which is called in process, or an OpenAPI document: a dict, a path or a URL.
    `base_url` replaces the document's host and base path. `headers` is a mapping, or a function from `brui.Context` to
    one. `include` lists tool names, tags or "METHOD /path", with `*`. `prefix` goes before each tool's name.
    """
    fixed = {} if callable(headers) else headers
    api = Api.parse({"document": source, "base_url": base_url, "headers": fixed, "include": include, "prefix": prefix})
    document, transport = _open(api)
    service = Service(document, transport, headers if callable(headers) else api.headers)
    reader, operations = OperationReader(document, service), []
    for endpoint, name in selected(tool_names(document.endpoints, prefix), api.include).items():
        try:
            operations.append(reader.read(endpoint, name))
        except Unusable as error:
            log.warning("The operation %r is left out, because %s.", str(endpoint), error)
    return operations


def _open(api: Api) -> tuple[Document, Transport]:
    source = api.document
    if callable(getattr(source, "openapi", None)):
        application = InProcess(source, api.base_url)
        return Document(application.description()), application

    from brui.sources.openapi.remote import Remote, fetch, origin_of

    if is_url(source):
        is_the_same_service = api.base_url is None or origin_of(api.base_url) == origin_of(source)
        document = Document(fetch(source, api.headers if is_the_same_service else {}))
        return document, Remote(api.base_url or origin_of(source) + document.base_path(urlsplit(source).path))
    document = Document(source if isinstance(source, Mapping) else read_file(source))
    if api.base_url is None:
        raise ConfigError(
            "base_url: give the API's address, such as "
            f"{'https://example.com' + document.base_path('/')!r}. A document does not decide where credentials go."
        )
    return document, Remote(api.base_url)
