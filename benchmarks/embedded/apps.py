"""Reads the applications beside this file. README.md describes their form."""

import json
from datetime import datetime
from pathlib import Path

from ruamel.yaml import YAML

HERE = Path(__file__).parent
NOW = datetime(2027, 3, 10, 9, 30)
_TYPES = {"str": "string", "int": "integer", "float": "number", "bool": "boolean"}
_FORMATS = {"date": "date", "time": "time", "datetime": "date-time"}


def cases(folder):
    return [case for file in sorted((HERE / folder).glob("*.yaml")) for case in load(file)]


def load(file):
    loaded = []
    for app in YAML(typ="safe").load_all(file):
        shared = {
            "app": file.stem,
            "tools": [tool(*each) for each in app["tools"].items()],
            "instructions": app.get("instructions", ""),
        }
        for case in app["cases"]:
            loaded.append(shared | _case(case, app.get("contexts", {})) | {"id": f"{file.stem} {len(loaded)}"})
    return loaded


def tool(name, declared):
    description, fields = declared
    parameters = {
        "type": "object",
        "properties": {key.rstrip("?"): _schema(field) for key, field in fields.items()},
        "required": [key for key in fields if not key.endswith("?")],
    }
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def _schema(field):
    if isinstance(field, dict):
        return field
    kind, _, description = field.partition(": ")
    if kind.endswith("[]"):
        schema = {"type": "array", "items": _schema(kind[:-2])}
    elif kind in _FORMATS:
        schema = {"type": "string", "format": _FORMATS[kind]}
    else:
        schema = {"type": _TYPES[kind]} if kind in _TYPES else {"type": "string", "enum": kind.split("|")}
    return schema | ({"description": description} if description else {})


def _case(case, contexts):
    if isinstance(case, list):
        said, *calls = case
        *before, text = [said] if isinstance(said, str) else said
        case = {"say": text, "calls": calls, "before": before}
    history = []
    for sentence, answer, *result in case.get("before", ()):
        history.append({"role": "user", "content": sentence})
        if isinstance(answer, dict):
            history += _round(f"call{len(history)}", answer, *result)
        history.append({"role": "assistant", "content": answer if isinstance(answer, str) else "Done."})
    context = case.get("context")
    return {
        "text": case["say"],
        "kind": case.get("kind", ""),
        "reply": case.get("reply", ""),
        "written": case.get("written", ""),
        "lang": case.get("lang", "en"),
        "context": contexts[context] if isinstance(context, str) else context,
        "history": history,
        "rounds": _round("lookup", *case["looked_up"]) if "looked_up" in case else [],
        "expected": [
            {"name": name, "arguments": arguments} for call in case.get("calls", ()) for name, arguments in call.items()
        ],
    }


def _round(call_id, call, result="Done."):
    [(name, arguments)] = call.items()
    function = {"name": name, "arguments": json.dumps(arguments)}
    content = result if isinstance(result, str) else json.dumps(result, ensure_ascii=False, separators=(",", ":"))
    return [
        {
            "role": "assistant",
            "content": None,
            "tool_calls": [{"id": call_id, "type": "function", "function": function}],
        },
        {"role": "tool", "tool_call_id": call_id, "content": content},
    ]
