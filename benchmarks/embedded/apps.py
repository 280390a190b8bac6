"""Reads the applications in `tuning/` and `test/`. Their sentences and expected calls are model-labelled.

A tool is written as `name: [description, {field: "type: description"}]`. A field that ends in `?` is optional,
`a|b` is an enum, and `type[]` a list. A case is `[sentence, call, ...]`, where a call is `{name: arguments}`.
A list of sentences is a conversation, of which each but the last is `[sentence, calls or reply]`.
"""

import json
from pathlib import Path

from ruamel.yaml import YAML

HERE = Path(__file__).parent
_TYPES = {"str": "string", "int": "integer", "float": "number", "bool": "boolean"}


def names(folder):
    return sorted(file.stem for file in (HERE / folder).glob("*.yaml"))


def load(folder, name):
    app = YAML(typ="safe").load(HERE / folder / f"{name}.yaml")
    return {"tools": [tool(*each) for each in app["tools"].items()], "cases": list(map(_case, app["cases"]))}


def tool(name, declared):
    description, fields = declared
    parameters = {
        "type": "object",
        "properties": {key.rstrip("?"): _schema(field) for key, field in fields.items()},
        "required": [key for key in fields if not key.endswith("?")],
    }
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def _schema(field):
    kind, _, description = field.partition(": ")
    if kind.endswith("[]"):
        schema = {"type": "array", "items": _schema(kind[:-2])}
    else:
        schema = {"type": _TYPES[kind]} if kind in _TYPES else {"type": "string", "enum": kind.split("|")}
    return schema | ({"description": description} if description else {})


def _case(case):
    said, *calls = case
    *earlier, text = [said] if isinstance(said, str) else said
    history = []
    for number, (sentence, answer) in enumerate(earlier):
        history.append({"role": "user", "content": sentence})
        if isinstance(answer, dict):
            [(name, arguments)] = answer.items()
            function = {"name": name, "arguments": json.dumps(arguments)}
            call = {"id": f"call{number}", "type": "function", "function": function}
            history.append({"role": "assistant", "content": None, "tool_calls": [call]})
            history.append({"role": "tool", "tool_call_id": call["id"], "content": "Done."})
        history.append({"role": "assistant", "content": answer if isinstance(answer, str) else "Done."})
    expected = [{"name": name, "arguments": arguments} for call in calls for name, arguments in call.items()]
    return {"text": text, "history": history, "expected": expected}
