"""Reads and scores cases of the Berkeley Function Calling Leaderboard, v4."""

import json
import random
import re

SETS = ["simple_python", "multiple", "irrelevance"]
_TYPES = {"dict": "object", "float": "number", "tuple": "array"}


def load(folder, name):
    """All cases of a set in a seeded order. The first 100 are for measuring, the rest for tuning."""
    file = f"BFCL_v4_{name}.json"
    answers = {} if name == "irrelevance" else {a["id"]: a for a in _lines(folder / "possible_answer" / file)}
    cases = [
        {
            "id": case["id"],
            "text": case["question"][0][-1]["content"],
            "tools": [_tool(function) for function in case["function"]],
            "truth": answers.get(case["id"], {}).get("ground_truth", []),
        }
        for case in _lines(folder / file)
    ]
    random.Random(0).shuffle(cases)
    return cases


def is_right(case, calls):
    if len(calls) != len(case["truth"]):
        return False
    return all(
        call["name"] == name.replace(".", "_") and _accepted(call["arguments"], arguments)
        for call, truth in zip(calls, case["truth"], strict=True)
        for name, arguments in truth.items()
    )


def _accepted(value, expected):
    if isinstance(expected, dict):
        return (
            isinstance(value, dict)
            and value.keys() <= expected.keys()
            and all(
                any(_accepted(value[key], option) for option in options) if key in value else "" in options
                for key, options in expected.items()
            )
        )
    if isinstance(expected, list):
        return (
            isinstance(value, list)
            and len(value) == len(expected)
            and all(map(_accepted, value, expected, strict=True))
        )
    if isinstance(expected, str):
        return isinstance(value, str) and _plain(value) == _plain(expected)
    return value == expected and isinstance(value, bool) == isinstance(expected, bool)


def _plain(text):
    """The leaderboard compares strings without case, spaces and some punctuation."""
    return re.sub(r"[ ,./\-_*^]", "", text).lower().replace("'", '"')


def _lines(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


def _tool(function):
    renamed = {"name": function["name"].replace(".", "_"), "parameters": _schema(function["parameters"])}
    return {"type": "function", "function": function | renamed}


def _schema(schema):
    schema = dict(schema)
    if (kind := schema.pop("type", "any")) != "any":
        schema = {"type": _TYPES.get(kind, kind), **schema}
    if "properties" in schema:
        schema["properties"] = {key: _schema(value) for key, value in schema["properties"].items()}
    if "items" in schema:
        schema["items"] = _schema(schema["items"])
    return schema
