"""The ways in which models write calls, for when a server passes them on as text."""

import ast
import json
import re
from contextlib import suppress
from typing import Any

from brui.inference.reading.calls import RawCall

TAGS = (
    *("<tool_call>", "<tool_calls>", "<function=", "<function_call>", "<function_calls>", "<invoke name="),
    *("[TOOL_CALLS]", "<|python_tag|>", "<|tool_call", "<|channel|>commentary", "<start_function_call>"),
    *("<｜tool▁call", "<｜DSML｜", "<minimax:tool_call>", "<seed:tool_call>", "<TOOLCALL>"),
)
"""What the chat templates of open models put before a call. Not all that follows them can be read."""
NAME_KEYS = ("name", "tool", "tool_name", "function")
ARGUMENT_KEYS = ("arguments", "parameters", "args", "input", "tool_input")

WRAPPING = re.compile(
    r"(?:[\s,;]|```(?:json|xml|python|tool_code|tool_call)?|`|\[TOOL_CALLS\]"
    r"|</?(?:tool_calls?|function_calls?|TOOLCALL)>|<\|(?:python_tag|tool_call(?:_start|_end)?)\|>)*+"
)
_NAMED = re.compile(r"<function=([\w.-]+)>?\s*|([\w.-]+)\[ARGS\]")
_PARAMETER = re.compile(r"<parameter=([^>]+)>\n?(.*?)\n?</parameter>\s*", re.DOTALL)
_FUNCTION_END = re.compile(r"[\s>]*</function>")
_PYTHON = re.compile(r"\[?\s*[\w.]+\(")
_MAX_PYTHON_CHARS = 100_000

_Found = tuple[list[RawCall], int]


def read_calls(text: str) -> tuple[list[RawCall], str]:
    """The calls that the text starts with, and the rest of it."""
    calls: list[RawCall] = []
    end = 0
    with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        while (start := _end_of_wrapping(text, end)) < len(text):
            found, end = _named(text, start) or _python(text, start) or _json(text, start)
            calls += found
    return calls, text[_end_of_wrapping(text, end) :]


def _end_of_wrapping(text: str, start: int) -> int:
    wrapping = WRAPPING.match(text, start)
    return wrapping.end() if wrapping else start


def _named(text: str, start: int) -> _Found | None:
    """`<function=NAME>` with JSON or with `<parameter=...>` tags, and Mistral's `NAME[ARGS]` with JSON."""
    if not (named := _NAMED.match(text, start)):
        return None
    arguments: dict[str, Any] = {}
    end = named.end()
    if named[2] or text.startswith("{", end):
        arguments, end = json.JSONDecoder().raw_decode(text, end)
    else:
        while parameter := _PARAMETER.match(text, end):
            arguments[parameter[1]], end = parameter[2], parameter.end()
    if named[1]:
        if not (closing := _FUNCTION_END.match(text, end)):
            raise ValueError("the call does not end")
        end = closing.end()
    return [RawCall(named[1] or named[2], json.dumps(arguments))], end


def _python(text: str, start: int) -> _Found | None:
    """Calls with literal keyword arguments, alone or in a list, up to the end of the text or of its wrapping."""
    if not _PYTHON.match(text, start) or len(text) > _MAX_PYTHON_CHARS:
        return None
    end = max(text.rfind(")"), text.rfind("]")) + 1
    calls = []
    for line in ast.parse(text[start:end]).body:
        value = line.value if isinstance(line, ast.Expr) else None
        for call in value.elts if isinstance(value, ast.List) else [value]:
            if not isinstance(call, ast.Call) or call.args or not all(each.arg for each in call.keywords):
                raise ValueError("it is no call by keywords")
            arguments = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
            calls.append(RawCall(ast.unparse(call.func), json.dumps(arguments)))
    if not calls:
        raise ValueError("there is no call")
    return calls, end


def _json(text: str, start: int) -> _Found:
    value, end = json.JSONDecoder().raw_decode(text, start)
    if isinstance(value, dict):
        value = value.get("tool_calls", [value])
    return [_from_object(each) for each in value], end


def _from_object(value: Any) -> RawCall:
    if not isinstance(value, dict):
        raise ValueError("it is no object")
    if isinstance(value.get("function"), dict):
        return _from_object(value["function"])
    names = [value[key] for key in NAME_KEYS if key in value]
    arguments = [value[key] for key in ARGUMENT_KEYS if key in value]
    has_other_keys = value.keys() - {*NAME_KEYS, *ARGUMENT_KEYS, "id", "type"}
    if len(names) != 1 or not isinstance(names[0], str) or len(arguments) > 1 or has_other_keys:
        raise ValueError("it is other data")
    return RawCall(names[0], json.dumps(arguments[0]) if arguments else "")
