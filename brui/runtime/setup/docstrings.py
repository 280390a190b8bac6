"""Takes the parameters' entries out of a docstring in Google's, NumPy's or Sphinx's style. All the rest stays."""

import re
from collections.abc import Collection

_HEADING = re.compile(r"((keyword|other) )?(args|arguments|parameters|params):?", re.IGNORECASE)
_UNDERLINE = re.compile(r"-{3,}")
_FIELD = re.compile(r"[:@](?P<kind>param|parameter|arg|argument|key|keyword|type) ([^:]* )?(?P<names>\w+):(?P<text>.*)")
_ENTRY = re.compile(r"([-*] )?[`*]*(?P<names>\w+(, \w+)*)[`*]*( ?\(.*?\))? *((:|--? )(?P<text>.*))?")


def split_docstring(docstring: str, parameters: Collection[str]) -> tuple[str, dict[str, str]]:
    """The text without the entries of `parameters`, and the text of each of those."""
    lines = docstring.splitlines()
    kept: list[str] = []
    described: dict[str, str] = {}
    heading: list[str] = []
    """That of the list of parameters that is being read. It is dropped with their entries."""
    at = 0
    while at < len(lines):
        line, end = lines[at].strip(), at + 1
        is_underlined = end < len(lines) and bool(_UNDERLINE.fullmatch(lines[end].strip()))
        field = _FIELD.fullmatch(line)
        entry = field or (_ENTRY.fullmatch(line) if heading and not is_underlined else None)
        names = [name for name in entry["names"].split(", ") if name in parameters] if entry else []
        if _HEADING.fullmatch(line):
            end += is_underlined
            heading = lines[at:end]
        elif entry and names:
            end = _end_of_entry(lines, at)
            first = entry["text"] or ""
            is_a_type = not field and len(heading) > 1 and "{" not in first and end > at + 1  # NumPy's, without choices
            text = " ".join(" ".join(["" if is_a_type else first, *lines[at + 1 : end]]).split())
            if text and not (field and field["kind"] == "type"):
                described |= dict.fromkeys(names, text)
        else:
            if is_underlined or (line.endswith(":") and not _indent(lines[at])):
                heading = []
            kept.append(lines[at])
        at = end
    return re.sub(r"\n\s*\n", "\n\n", "\n".join(kept)).strip(), described


def _end_of_entry(lines: list[str], start: int) -> int:
    later = (at for at in range(start + 1, len(lines)) if lines[at].strip())
    end = next((at for at in later if _indent(lines[at]) <= _indent(lines[start])), len(lines))
    while not lines[end - 1].strip():
        end -= 1
    return end


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
