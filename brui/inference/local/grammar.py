"""The grammar of one call, and the reading of a call that was written under it."""

import json
import re
from functools import lru_cache
from typing import Any

from llguidance import LLMatcher, LLTokenizer

from brui.errors import ModelError
from brui.inference.local.dates import DAY_PATTERN, Moment
from brui.inference.local.tools import Field, Tool, literal
from brui.inference.local.units import Measure

_JSON_OPTIONS = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": ", "lenient": True}
_CLOCK = r"([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9])?"
# JSON Schema's own forms demand a time zone, which the model would have to make up.
_DATE = "[0-9]{4}-[01][0-9]-[0-3][0-9]"
_MOMENTS = {"date": _DATE, "time": _CLOCK, "date-time": f"{_DATE}T{_CLOCK}"}
_BOUNDS = ("maxLength", "maxItems", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_TERMINALS = (
    r"""
INTEGER: /-?(0|[1-9][0-9]{0,18})/
NUMBER: INTEGER /\.[0-9]{1,12}/? /e-?[0-9]{1,2}/?
UNIT: /"[^"\\\n]{1,30}"/
measure: "convert(" NUMBER ", " UNIT ", " UNIT ")"
moment: "date(" DAY (", " CLOCK)? ")"
"""
    + f'DAY: /"({DAY_PATTERN})"/\nCLOCK: /"{_CLOCK}"/'
)
_WORDS = {"None": None, "True": True, "False": False}
_MOMENT = re.compile(r'date\("(.*?)"(?:, "(.*?)")?\)')
_MEASURE = re.compile(r'convert\((\S+), "(.*?)", "(.*?)"\)')


@lru_cache(maxsize=256)
def call_grammar(tool: Tool, *, may_lack_values: bool = True) -> str:
    """One line. `None` stands for a required value that was not given, and a line break for a further call."""
    rules = [f'start: {json.dumps(f"{tool.name}(")} first0 ")" "\\n"?']
    for number, field in enumerate(tool.fields):
        for rule, lead in (("first", ""), ("later", ", ")):
            given = f"{json.dumps(f'{lead}{field.name}=')} value{number} later{number + 1}"
            rules.append(f"{rule}{number}: {given}" + ("" if field.is_required else f" | {rule}{number + 1}"))
        lacking = ' | "None"' if may_lack_values or field.is_nullable or not field.is_required else ""
        rules += [f"value{number}: given{number}{lacking}", f"given{number}: {_value(field, tool)}"]
    return "\n".join([*rules, f'first{len(tool.fields)}: ""', f'later{len(tool.fields)}: ""', _TERMINALS])


def _value(field: Field, tool: Tool) -> str:
    if field.choices:
        return " | ".join(json.dumps(literal(choice)) for choice in field.choices)
    if field.kind == "boolean":
        return '"True" | "False"'
    # Bounds are checked afterwards. In the grammar they would turn a 150 that was said into 15.
    if field.kind in ("integer", "number"):
        return f"{field.kind.upper()} | measure"
    if pattern := _MOMENTS.get(field.form):
        one = f'(/"{pattern}"/ | moment)'
        return f'"[" ({one} (", " {one})*)? "]"' if field.kind == "array" else one
    definitions = {key: tool.parameters[key] for key in ("$defs", "definitions") if key in tool.parameters}
    # For a schema that llguidance cannot compile, the runtime's validation has the last word.
    for schema in ({**definitions, **field.schema}, {"type": field.kind}):
        rule = f"%json {json.dumps({**_closed(schema), 'x-guidance': _JSON_OPTIONS})}"
        if not LLMatcher.validate_grammar_with_warnings(f"start: {rule}")[0]:
            return f"{rule} | moment" if field.kind == "string" else rule
    return f"%json {json.dumps({'x-guidance': _JSON_OPTIONS})}"


def _closed(schema: Any) -> Any:
    """An object that names its properties gets no others, and a text is not cut at its greatest length."""
    if isinstance(schema, list):
        return [_closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {
        key: _closed(value) for key, value in schema.items() if not (key in _BOUNDS and isinstance(value, int | float))
    }
    if isinstance(form := schema.get("format"), str) and form in _MOMENTS:
        return {"type": "string", "pattern": f"^{_MOMENTS[form]}$"}
    has_named_properties = schema.get("type") == "object" and schema.get("properties")
    return {"additionalProperties": False} | closed if has_named_properties else closed


def likely_pieces(tool: Tool) -> list[str]:
    """How a call of it mostly starts, and goes on from one argument to the next."""
    keys = [f"{field.name}={chr(34) if field.kind == 'string' else ''}" for field in tool.fields]
    pieces = [f"{tool.name}({''.join(keys[:1])}"]
    for field, following, key in zip(tool.fields, tool.fields[1:], keys[1:], strict=False):
        pieces += [f'", {key}', f"({key}"]
        if following.is_required:
            pieces += (f"{literal(choice)}, {key}" for choice in field.choices[:50])
    return pieces


def compiled(tokenizer: LLTokenizer, grammar: str) -> LLMatcher:
    matcher = LLMatcher(tokenizer, grammar, log_level=0)
    if matcher.is_error():
        raise ModelError(f"The embedded model cannot follow a tool's schema: {matcher.get_error()[:200]}", status=400)
    return matcher


def read_call(tool: Tool, line: str) -> dict[str, Any]:
    """The arguments of a whole line. What is still to be worked out is a Measure or a Moment."""
    arguments: dict[str, Any] = {}
    rest = line.removeprefix(f"{tool.name}(")
    for field in tool.fields:
        if not rest.startswith(f"{field.name}="):
            continue
        arguments[field.name], rest = _read_value(rest.removeprefix(f"{field.name}="), field)
        rest = rest.removeprefix(", ")
    return arguments


def _read_value(text: str, field: Field) -> tuple[Any, str]:
    """The value at the start of the text, and what follows it."""
    if word := next((word for word in _WORDS if text.startswith(word)), None):
        return _WORDS[word], text.removeprefix(word)
    if measure := _MEASURE.match(text):
        return Measure(float(measure[1]), measure[2], measure[3]), text[measure.end() :]
    if moment := _MOMENT.match(text):
        return Moment(moment[1], moment[2]), text[moment.end() :]
    if text.startswith("[") and field.form in _MOMENTS:
        items, text = [], text[1:]
        while not text.startswith("]"):
            item, text = _read_value(text.removeprefix(", "), field)
            items.append(item)
        return items, text[1:]
    value, end = json.JSONDecoder().raw_decode(text)
    return value, text[end:]
