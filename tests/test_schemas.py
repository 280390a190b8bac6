import asyncio
import json
import threading

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import brui
from brui.config.schemas import Schema, in_time

WORDS = "^([A-Za-z]+ ?)+$"
HARD_NAME = "Hubert Wolfeschlegelsteinhausenberger Jr."
DRAFTS = [
    "http://json-schema.org/draft-04/schema#",
    "http://json-schema.org/draft-07/schema#",
    "https://json-schema.org/draft/2019-09/schema",
    "https://json-schema.org/draft/2020-12/schema",
]


def of(rule):
    return Schema({"type": "object", "properties": {"value": rule}})


def accepts(rule, value):
    return not of(rule).problems({"value": value})


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        (r"^[\p{L} ]+$", "Zoë", "R2"),
        (r"^(?<year>\d{4})$", "2027", "٢٠٢٧"),
        (r"^\d{4}$", "1234", "1234\n"),
        (r"^[\w-.]+$", "a-b.c", "a b"),
        (r"^[\p{L}\_\ ]+\@$", "é_ é@", "p{L}@"),
        (r"^a{,}$", "a{,}", "a"),
        (r"^.$", "😀", "\n"),
        (r"b", "abc", "\ud800"),
        (r"(?i)\A(?P<twice>ab)(?P=twice)\Z", "ABab", "AababZ"),
        (WORDS, "Ada King", "Ada 1"),
        ("^(" + "|".join(f"code{number}" for number in range(99)) + ")$", "code98", "code99"),
    ],
    ids=range(11),
)
def test_patterns_are_javascripts(pattern, good, bad):
    assert (accepts({"pattern": pattern}, good), accepts({"pattern": pattern}, bad)) == (True, False)


@pytest.mark.parametrize("draft", DRAFTS)
def test_patterns_of_keys_and_behind_a_reference_to_the_top(draft):
    schema = Schema(
        {"$schema": draft, "patternProperties": {r"^\p{L}+$": {"$ref": "#"}}, "additionalProperties": False}
    )
    assert not schema.problems({"é": {"ß": {}}})
    assert schema.problems({"é": {"1": {}}})
    with pytest.raises(brui.ConfigError, match=r"properties\.a\.pattern"):
        Schema({"$schema": draft, "properties": {"a": {"pattern": "("}}})


def test_a_reference_to_what_is_no_schema():
    with pytest.raises(brui.ConfigError, match="not a valid JSON Schema"):
        Schema({"properties": {"a": {"$ref": "#/other"}}, "other": {"type": 5}})


@pytest.mark.parametrize(
    "address",
    ["robin@example.com", "o'neil+x@mail.example.co.uk", "zoë@bücher.example", '"a b"@example.com', "a@[127.0.0.1]"],
)
def test_an_address(address):
    assert accepts({"format": "email"}, address)


@pytest.mark.parametrize(
    "text",
    [
        *("robin@", "@example.com", "robin lee@example.com", "a@example.com, b@example.com", "robin@example"),
        *("a@example.com.", "a..b@example.com", "a@b@example.com", "Al <a@example.com>", "a@example.com\n", "a@[x]"),
    ],
)
def test_no_address(text):
    assert not accepts({"format": "email"}, text)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from([1.0, 0.5, "1", "True", ""]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(JSON, JSON)
def test_items_are_unique_unless_they_are_equal_json(one, other):
    assert accepts({"uniqueItems": True}, [one, other]) != Draft202012Validator({"const": one}).is_valid(other)


async def test_a_plain_check_needs_no_thread_and_a_match_that_may_be_slow_leaves_the_loop():
    async def thread_of(pattern):
        schema = of({"pattern": pattern})
        schema.problems({"value": "Ada"})
        return await in_time(lambda: (schema.problems({"value": "Ada"}), threading.current_thread())[1])

    assert await thread_of("^[A-Za-z]{2,20}$") is threading.current_thread()
    assert await thread_of(WORDS) is not threading.current_thread()


def doubling(levels):
    steps = {f"s{level}": {"allOf": [{"$ref": f"#/$defs/s{level + 1}"}] * 2} for level in range(levels)}
    return {"properties": {"value": {"$ref": "#/$defs/s0"}}, "$defs": steps | {f"s{levels}": {}}}


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"properties": {"value": {"pattern": WORDS}}}, HARD_NAME),
        ({"properties": {"value": {"not": {"pattern": WORDS}}}}, HARD_NAME),
        ({"properties": {"value": {"pattern": "a*a*a*a*a*b"}}}, "a" * 2000),
        (doubling(40), 1),
        ({"properties": {"value": {"items": True, "unevaluatedItems": False}}}, list(range(200_000))),
    ],
    ids=["pattern", "negated", "polynomial", "references", "quadratic"],
)
async def test_an_endless_check_is_given_up_while_others_go_on(schema, value):
    compiled = Schema(schema)
    slow = asyncio.create_task(in_time(lambda: compiled.problems({"value": value})))
    await asyncio.sleep(0)
    assert not slow.done()
    assert "takes too long" in (await slow)[0]
    assert accepts({"pattern": WORDS}, "Ada")


def test_a_matcher_that_died_while_idle_is_replaced():
    assert accepts({"pattern": WORDS}, "Ada")
    matchers = [each for each in psutil.Process().children() if "matcher.py" in " ".join(each.cmdline())]
    for each in matchers:
        each.kill()
        each.wait()
    assert matchers
    assert accepts({"pattern": WORDS}, "Ada")


NUMBER, TEXT = {"type": "integer"}, {"type": "string"}


@pytest.mark.parametrize(
    ("rule", "sent", "meant"),
    [
        (NUMBER, "10", 10),
        ({"type": "number"}, " -2.5 ", -2.5),
        ({"type": "boolean"}, "false", False),
        ({"enum": [1, 2]}, "2", 2),
        ({"type": "array", "items": NUMBER}, '["1", 2]', [1, 2]),
        ({"type": "array", "items": NUMBER}, list(map(str, range(250))), list(range(250))),
        ({"type": "object", "properties": {"a": NUMBER, "b": TEXT}}, '{"a": "1", "b": null}', {"a": 1}),
        ({"anyOf": [NUMBER, {"type": "null"}]}, "null", None),
        ({"anyOf": [NUMBER, {"type": "null"}]}, None, None),
        ({"anyOf": [NUMBER, TEXT]}, "10", "10"),
        (TEXT, "[1]", "[1]"),
        (
            {
                "anyOf": [
                    {"properties": {"kind": {"const": k}, "id": r, "n": NUMBER}} for k, r in enumerate([NUMBER, TEXT])
                ]
            },
            {"kind": 1, "id": "7", "n": "8"},
            {"kind": 1, "id": "7", "n": 8},
        ),
    ],
    ids=range(12),
)
def test_values_mean_what_was_meant(rule, sent, meant):
    arguments, problems = of(rule).read({"value": sent})
    assert (json.dumps(arguments["value"]), problems) == (json.dumps(meant), [])


@pytest.mark.parametrize(
    ("rule", "sent"),
    [
        *((NUMBER, text) for text in ("2.5", "true", "007", "", "ten", "1,000")),
        *(({"type": "number"}, text) for text in ("NaN", "1e999")),
        *(({"type": "boolean"}, text) for text in ("1", "no")),
        ({"type": "array", "items": NUMBER}, [None]),
        ({"type": "array"}, "tea"),
        ({"additionalProperties": NUMBER}, {"a": None}),
        ({"type": "integer", "maximum": 5}, "10"),
        ({"properties": {"a": NUMBER}, "required": ["a"]}, {"a": None}),
        (TEXT, 5),
    ],
)
def test_nothing_is_guessed(rule, sent):
    assert of(rule).read({"value": sent})[1]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(JSON, st.sampled_from([NUMBER, TEXT, {"type": "array", "items": NUMBER}, {"properties": {"a": NUMBER}}]))
def test_reading_changes_no_valid_value_and_never_its_input(value, rule):
    sent = {"value": value}
    before = json.dumps(sent)
    arguments, problems = of(rule).read(sent)
    assert json.dumps(sent) == before
    assert problems == of(rule).problems(arguments)
    assert arguments is sent or not accepts(rule, value)
