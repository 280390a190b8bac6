"""An OpenAPI 3 or Swagger 2 document: read once, and then asked about its parts."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urljoin, urlsplit

from brui.errors import ConfigError
from brui.values import cut

MAX_DOCUMENT_BYTES = 64 * 2**20
METHODS = ("get", "head", "post", "put", "patch", "delete", "options")
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")

_MAX_REFS_IN_A_ROW = 32

Node = Mapping[Any, Any]


class Unusable(Exception):
    """Why one operation cannot become a tool. The text follows "because"."""


@dataclass(frozen=True, slots=True, eq=False)
class Endpoint:
    method: str
    """In capitals."""
    path: str
    described: Node
    shared_parameters: list[Any]

    def __str__(self) -> str:
        return f"{self.method} {self.path}"


class Document:
    def __init__(self, root: Any) -> None:
        """Raises ConfigError."""
        self.root = as_node(root)
        version = str(self.root.get("openapi") or self.root.get("swagger"))
        if not version.startswith(("2", "3")):
            raise ConfigError(
                "document: this is neither OpenAPI 3 nor Swagger 2: no `openapi` or `swagger` key says so. "
                "Name the description itself, such as /openapi.json, and not a page that shows it."
            )
        self.endpoints = list(self._endpoints())
        schemes = as_node(self.root.get("components")).get("securitySchemes") or self.root.get("securityDefinitions")
        self.api_keys = {
            (str(scheme.get("in")), str(scheme["name"]).lower()): str(scheme["name"])
            for scheme in map(as_node, as_node(schemes).values())
            if scheme.get("type") == "apiKey" and "name" in scheme
        }
        """The name of each credential, by its place and its name in lower case."""

    def _endpoints(self) -> Iterator[Endpoint]:
        for path, written in as_node(self.root.get("paths")).items():
            if str(path).startswith("x-"):
                continue
            try:
                item = self.resolved(written)
            except Unusable:  # it is reported like any other operation with such a reference
                item = {"get": written}
            for method in (key for key in item if key in METHODS):
                yield Endpoint(method.upper(), str(path), as_node(item[method]), as_list(item.get("parameters")))

    def target(self, reference: Any) -> Any:
        """What a `$ref` points at. It never leaves the document."""
        shown = cut(str(reference), 200)
        if not str(reference).startswith("#/"):
            raise Unusable(f"its $ref {shown!r} leaves the document")
        found: Any = self.root
        try:
            for step in unquote(reference).split("/")[1:]:
                key = step.replace("~1", "/").replace("~0", "~")
                # YAML makes a number of a key such as 200.
                found = found[key if isinstance(found, Mapping) and key in found else int(key)]
        except LookupError, TypeError, ValueError:
            raise Unusable(f"its $ref {shown!r} points at nothing") from None
        return found

    def resolved(self, value: Any) -> Node:
        node = as_node(value)
        for _ in range(_MAX_REFS_IN_A_ROW):
            if "$ref" not in node:
                return node
            node = as_node(self.target(node["$ref"]))
        raise Unusable("a $ref leads back to itself")

    def base_path(self, own_path: str) -> str:
        """What goes before each path. A relative one starts from `own_path`, where the document was found."""
        server = as_node(next(iter(as_list(self.root.get("servers"))), None))
        variables = as_node(server.get("variables"))
        written = str(server.get("url") or self.root.get("basePath") or "/")
        url = PLACEHOLDER.sub(lambda match: str(as_node(variables.get(match[1])).get("default", "")), written)
        try:
            path = urlsplit(urljoin(own_path, url)).path.strip("/")
        except ValueError:
            raise ConfigError("base_url: the document's server is no valid address. Give the API's.") from None
        return f"/{quote(path, safe='/%:@')}" if path else ""


def as_node(value: Any) -> Node:
    return value if isinstance(value, Mapping) else {}


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else []


def is_url(source: Any) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def read_file(path: Any) -> Any:
    if not isinstance(path, str | os.PathLike):
        raise ConfigError(
            f"document: should be a FastAPI application, a dict, a path or a URL, not {type(path).__name__}."
        )
    try:
        with Path(path).open("rb") as file:
            return parse(file.read(MAX_DOCUMENT_BYTES + 1), str(path))
    except OSError as error:
        raise ConfigError(f"document: cannot read {cut(str(path), 200)}: {error.strerror}. Check the path.") from None


def parse(content: bytes, name: str) -> Any:
    """JSON or YAML. Unlike a configuration it is someone else's, so a repeated key is no mistake."""
    if len(content) > MAX_DOCUMENT_BYTES:
        raise ConfigError(f"document: {name} is larger than {MAX_DOCUMENT_BYTES // 2**20} MiB.")
    try:
        return json.loads(content)
    except ValueError, RecursionError:
        return _parse_yaml(content, name)


def _parse_yaml(content: bytes, name: str) -> Any:
    from ruamel.yaml import YAML
    from ruamel.yaml.constructor import SafeConstructor
    from ruamel.yaml.error import YAMLError

    class AsJson(SafeConstructor):
        pass

    for tag in ("timestamp", "value"):  # a date, and a bare `=`
        AsJson.add_constructor(f"tag:yaml.org,2002:{tag}", SafeConstructor.construct_yaml_str)
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = AsJson
    yaml.allow_duplicate_keys = True
    try:
        return yaml.load(content)
    except (YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" (line {mark.line + 1})" if mark else ""
        raise ConfigError(f"document: {name} is neither valid JSON nor valid YAML{where}.") from None
