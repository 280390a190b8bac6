"""Turns a case into what the model reads, and what it should write."""

import random

import apps
from answer import request_of

from brui.inference.local import prompt
from brui.inference.local.conversation import Call, read_conversation
from brui.inference.local.engine import Part
from brui.inference.local.tools import read_tools
from brui.inference.model import BARE_SUCCESS

HELD_OUT = {
    *("bank", "calendar", "restaurant", "hr", "salon", "pets", "flat", "pizza", "notes"),
    *("lab", "scooter", "cabin", "florist", "daycare", "api_data"),
}
"""The doubt is fitted on these applications, so the adapter must not have seen them."""

_LANGUAGES = {"en": "English", "de": "German", "fr": "French", "es": "Spanish", "it": "Italian", "pt": "Portuguese"}
_VERDICTS = {
    **dict.fromkeys(["report", "prohibition", "retracted"], "noted"),
    **dict.fromkeys(["opposite", "other_object", "later", "unrelated"], "unsupported"),
    "unknown": "unknown",
}
_SHARE_WITH_RESULT = 0.06


def lesson_of(case):
    """The prompt's parts, then what to write, in turn with any further parts."""
    conversation, tools = read_conversation(request_of(case).messages), read_tools(case["tools"])
    parts = prompt.head(tools, conversation.instructions, apps.NOW.date(), lasting=True, with_lesson=False)
    parts += prompt.body(conversation.context, conversation.turns)
    language = _LANGUAGES[case["lang"]]
    if not case["expected"]:
        return parts, [_reply(case, language)]
    by_name = {tool.name: tool for tool in tools}
    lines = case["written"] or "\n".join(_line(by_name[call["name"]], call["arguments"]) for call in case["expected"])
    if case["kind"] != "lookup" and random.Random(case["id"]).random() < _SHARE_WITH_RESULT:
        results = Part("user", "\n".join([f"Result: {BARE_SUCCESS}"] * len(case["expected"])))
        return parts, [lines, results, f"{prompt.PASS} done {language}"]
    return parts, [lines]


def _reply(case, language):
    if case["reply"]:
        return f"{prompt.PASS} {'ask' if case['kind'] == 'missing' else 'answer'}: {case['reply']}"
    return f"{prompt.PASS} {_VERDICTS[case['kind']]} {language}" if case["kind"] in _VERDICTS else prompt.PASS


def _line(tool, arguments):
    values = {field.name: _taught(arguments.get(field.name), field.schema) for field in tool.fields}
    return prompt.written(Call(tool.name, {name: value for name, value in values.items() if value is not None}))


def _taught(value, schema):
    """The first of a value's alternatives, or nothing where it may be absent."""
    kind = schema.get("type")
    if isinstance(value, list):
        if None in value:
            return None
        items = schema.get("items", {})
        has_alternatives = kind != "array" or (value and isinstance(value[0], list) and items.get("type") != "array")
        return _taught(value[0], schema) if has_alternatives else [_taught(item, items) for item in value]
    if isinstance(value, dict):
        inner = {key: _taught(item, schema.get("properties", {}).get(key, {})) for key, item in value.items()}
        return {key: item for key, item in inner.items() if item is not None}
    return value
