"""The notation in which the model writes calls: its grammar, its dates and units, and the evidence for a value."""

import json
import random
from datetime import datetime

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llguidance import LLTokenizer

from brui.inference.framing import with_context
from brui.inference.local.conversation import read_conversation
from brui.inference.local.dates import DAY_PATTERN, Moment
from brui.inference.local.engine import Written
from brui.inference.local.evidence import Evidence
from brui.inference.local.grammar import call_grammar, compiled, read_call
from brui.inference.local.numbers import spelled_out
from brui.inference.local.proposal import propose
from brui.inference.local.tools import read_tools, signatures
from brui.inference.local.units import Measure

BYTES = LLTokenizer("byte")
WEDNESDAY = datetime(2027, 3, 10, 9, 30)
PARAMETERS = {
    "type": "object",
    "$defs": {
        "Line": {
            "type": "object",
            "properties": {"item": {"type": "string"}, "parts": {"type": "array", "items": {"$ref": "#/$defs/Line"}}},
            "required": ["item"],
        }
    },
    "properties": {
        "note": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": None},
        "size": {"enum": ["s", 'a "b", c=', 3, True]},
        "lines": {"type": "array", "items": {"$ref": "#/$defs/Line"}},
        "count": {"type": "integer"},
        "price": {"type": ["number", "null"]},
        "gift": {"type": "boolean"},
    },
    "required": ["size", "count"],
}


def tool(parameters):
    return read_tools([{"type": "function", "function": {"name": "order", "parameters": parameters}}])[0]


def scribble(grammar, seed):
    """What a model that picks at random would write."""
    matcher, chance, text = compiled(BYTES, grammar), random.Random(seed), b""
    while not matcher.is_accepting():
        allowed = [byte for byte in range(32, 127) if matcher.validate_tokens([byte])]
        [byte] = chance.choices(allowed, [30 if each in b'"' else 1 for each in allowed])
        matcher.consume_token(byte)
        text += bytes([byte])
    return text.decode()


@given(st.integers(0, 10_000))
def test_whatever_the_grammar_allows_is_read_whole_and_fits_the_schema(seed):
    order = tool(PARAMETERS)
    line = scribble(call_grammar(order, may_lack_values=False), seed)
    arguments = read_call(order, line)
    assert arguments.keys() >= {name for name in ("note", "gift", "price") if f", {name}=" in line}
    plain = {Measure: 1, Moment: "a day"}
    jsonschema.validate(
        {key: plain.get(type(value), value) for key, value in arguments.items() if value is not None}, PARAMETERS
    )


@pytest.mark.parametrize("schema", [True, {}, {"type": "string", "pattern": "(?<=a)b"}, {"not": {"type": "null"}}])
def test_a_schema_that_no_grammar_can_follow_still_takes_a_value(schema):
    matcher = compiled(BYTES, call_grammar(tool({"properties": {"x": schema}})))
    assert matcher.consume_tokens(list(b'order(x="ab")'))


def test_a_signature_shows_choices_defaults_and_nested_values():
    shown = signatures([tool(PARAMETERS)])
    assert shown.startswith(
        'order(size: "s" | "a \\"b\\", c=" | 3 | True, count: int, note: str = None, lines: list[{"item": str'
    )


@pytest.mark.parametrize(
    ("moment", "form", "description", "expected"),
    [
        (Moment("Friday"), "date", "", "2027-03-12"),
        (Moment("next Wednesday"), "date", "", "2027-03-17"),
        (Moment("last Wednesday"), "", "", "2027-03-03"),
        (Moment("Friday next week"), "", "As DD.MM.YYYY", "19.03.2027"),
        (Moment("day 3"), "", "mm/dd/yy", "04/03/27"),
        (Moment("February 29"), "date", "", "2028-02-29"),
        (Moment("last December 24"), "date", "", "2026-12-24"),
        (Moment("end of month"), "date", "", "2027-03-31"),
        (Moment("in 2 months"), "date", "", "2027-05-10"),
        (Moment("in 45 minutes"), "time", "", "10:15"),
        (Moment("tomorrow", "02:00"), "date-time", "", "2027-03-11T02:00"),
        (Moment("tomorrow", "15:00"), "", "YYYY-MM-DD HH:MM", "2027-03-11 15:00"),
        (Moment("tomorrow", "15:00"), "", "YYYY-MM-DD", "2027-03-11"),
        (Moment("in 1 hour"), "", "HH:MM", "10:30"),
        (Moment("tomorrow"), "date-time", "", None),
        (Moment("February 30"), "date", "", None),
    ],
)
def test_dates_are_worked_out_in_the_fields_form(moment, form, description, expected):
    assert moment.written(WEDNESDAY, form, description) == expected


@given(st.from_regex(DAY_PATTERN, fullmatch=True), st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1)))
def test_every_day_that_can_be_written_lies_on_its_side_of_today(day, now):
    if written := Moment(day).written(now, "date", ""):
        is_past = day.startswith(("last", "yesterday")) or day.endswith("ago")
        assert written <= f"{now:%F}" if is_past else written >= f"{now:%F}"


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        (Measure(1.5, "hour", "minute"), 90),
        (Measure(68, "Fahrenheit", "celsius"), 20),
        (Measure(60, "mile/hour", "kilometer/hour"), 96.56064),
        (Measure(50, "cent", "euro"), 0.5),
        (Measure(5, "dollar", "cents"), 500),
        (Measure(2, "cup", "gram"), None),
        (Measure(2, "9**9**9", "gram"), None),
    ],
)
def test_units_are_converted_exactly_or_not_at_all(measure, expected):
    assert measure.converted() == expected


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("two point two five mg", "2.25"),
        ("fünfunddreißig Minuten", "35"),
        ("quatre-vingt-dix", "90"),
        ("venticinque", "25"),
    ],
)
def test_spoken_numbers_are_read_in_any_language(text, number):
    assert number in spelled_out(text)


def evidence(sentence, context=None):
    content = with_context(sentence, json.dumps(context)) if context else sentence
    return Evidence(read_conversation([{"role": "user", "content": content}]))


def field(name):
    return tool({"properties": {name: {"type": "string"}}}).fields[0]


@pytest.mark.parametrize(
    ("sentence", "context", "name", "value", "is_made_up"),
    [
        ("Cancel my order", None, "order_id", "12345", True),
        ("Cancel order 123456", None, "orderId", 12345, True),
        ("Storniere Bestellung zweiundvierzig", None, "order_id", "B-42", False),
        ("Cancel my order", {"orders": [{"id": "o7"}]}, "order_id", "o7", False),
        ("Cancel my orders", {"orders": [{"id": "o7"}]}, "order_ids", ["o7", "o8"], True),
        ("Write to Ann", None, "to", "ann@example.com", True),
        ("Write to ann at example dot com", None, "to", "ann@example.com", False),
        ("Tell her that I am late", None, "body", "Running behind", False),
    ],
)
def test_ids_and_addresses_have_to_be_said_or_shown(sentence, context, name, value, is_made_up):
    assert evidence(sentence, context).is_made_up(field(name), value) == is_made_up


@pytest.mark.parametrize(
    ("sentence", "guest", "is_unmentioned"),
    [
        ("Let Bartholomew in", "g1", True),
        ("Let Yuki in", "g1", True),
        ("Lass Inés rein", "g1", False),
        ("Let her in", "g3", False),
    ],
)
def test_a_record_of_the_context_has_to_be_named_or_selected(sentence, guest, is_unmentioned):
    guests = [
        {"id": f"g{number}", "name": name, "at": "in the lobby"}
        for number, name in enumerate(["Ines", "Yuki", "Noor"], 1)
    ]
    shown = evidence(sentence, {"guests": guests, "selected": "g3"})
    assert shown.is_unmentioned_record(field("guestId"), guest) == is_unmentioned


def test_an_id_in_the_context_is_not_the_id_of_anything_else():
    shown = evidence("Cancel my order", {"user_id": "u7", "selected_id": "o2", "orders": [{"id": "o2"}]})
    assert shown.is_id_of_another_kind(field("order_id"), "u7")
    assert shown.is_id_of_another_kind(field("order_ids"), ["o2", "u7"])
    assert not shown.is_id_of_another_kind(field("order_id"), "o2")
    assert not shown.is_id_of_another_kind(field("user_id"), "u7")


@pytest.mark.parametrize(
    ("reply", "is_supported"),
    [
        ("Tea costs 3,50 euros.", True),
        ("There are 2 products.", True),
        ("Tea costs 7 euros.", False),
        ("We have tea, milk, and bread.", True),
        ("We have tea, bananas, and bread.", False),
    ],
)
def test_a_reply_may_hold_only_numbers_and_items_that_were_shown(reply, is_supported):
    assert evidence("What is there?", {"prices": {"tea": 3.5, "milk": 1.4}}).supports(reply, "bread") == is_supported


class Dictated:
    """A draft in which the model writes one given line."""

    answer_tokens = 0

    def __init__(self, line):
        self.line = line

    def weigh(self, starts, likely=()):
        return {start: float(self.line.startswith(start)) for start in starts}

    def write(self, grammar, max_tokens, likely=()):
        assert compiled(BYTES, grammar).consume_tokens(list(self.line.encode()))
        return Written(self.line)


NULLABLE = {"anyOf": [{"type": "string"}, {"type": "null"}]}


@pytest.mark.parametrize(
    ("schema", "written", "arguments"),
    [
        (
            {"type": "array", "items": {"type": "string", "format": "date"}},
            '[date("tomorrow"), "2027-05-01"]',
            {"x": ["2027-03-11", "2027-05-01"]},
        ),
        (
            {"type": "object", "properties": {"at": {"type": "string", "format": "date-time"}}},
            '{"at": "2027-05-01T09:00"}',
            {"x": {"at": "2027-05-01T09:00"}},
        ),
        (NULLABLE | {"default": "me"}, "None", {"x": None}),
        (NULLABLE | {"default": None}, "None", {}),
        ({"type": "integer"}, 'convert(5, "mile", "kilometer")', {"x": 8}),
        ({"type": "integer"}, 'convert(90, "second", "minute")', {"x": None}),
        ({"type": "integer", "maximum": 99}, "150", {"x": None}),
    ],
)
def test_written_values_are_worked_out(schema, written, arguments):
    order = tool({"properties": {"x": schema}})
    [line] = propose(Dictated(f"order(x={written})"), [order], WEDNESDAY, 100, must_call=False).lines
    assert line.call.arguments == arguments
