import pytest
from hypothesis import given
from hypothesis import strategies as st

import brui
from brui.speech.wake import after_wake_word
from brui.speech.words import MAX_HOTWORD_CHARS, clean, enum_words, hint, passages, repeats


def test_enum_values_are_found_at_any_depth_as_they_are_said():
    properties = {
        "drinks": {"type": "array", "items": {"$ref": "#/$defs/drink"}},
        "size": {"anyOf": [{"const": "large"}, {"enum": [1, None, "42", "large"]}]},
    }
    parameters = {"type": "object", "properties": properties, "$defs": {"drink": {"enum": ["flat_white"]}}}
    tools = [{"type": "function", "function": {"name": "order", "parameters": parameters}}]
    assert enum_words(brui.Configuration.parse({"tools": tools}).tools) == ("large", "flat white")


def test_the_hint_keeps_whole_hotwords_and_the_prompt():
    text = hint(["espresso"] * 500, "Orders.")
    assert text.endswith(", espresso Orders.")
    assert len(text) < MAX_HOTWORD_CHARS + 10


@pytest.mark.parametrize(
    ("text", "wake", "rest"),
    [
        ("Computer, open the door.", "computer", "open the door."),
        ("Hey computer! Open it.", "Computer", "Open it."),
        ("See you. Hey, Bru-i, stop", "hey brui", "stop"),
        ("Computer.", "computer", ""),
        ("小助手，开门", "小助手", "开门"),
        ("The computer is slow.", "computer", None),
        ("Computers are slow.", "computer", None),
    ],
)
def test_the_wake_word_has_to_start_a_sentence(text, wake, rest):
    assert after_wake_word(text, wake) == rest


def test_a_repeated_sentence_is_told_from_a_doubled_word():
    assert all(map(repeats, ["Stop. Stop.", "Open the door. Open the door. Open", "go on on on on", "开门开门"]))
    assert not any(map(repeats, ["Stop.", "Dial one one five", "It is very very good"]))


@given(st.text())
def test_cleaning_leaves_single_spaces_and_no_marker(text):
    cleaned = clean(f"[noise] {text} <|0.00|>")
    assert cleaned == " ".join(cleaned.split())
    assert "[noise]" not in cleaned


def test_long_text_is_cut_after_a_sentence_or_else_a_clause_or_a_word():
    assert list(passages("One.\nTwo, three four five six", 12)) == ["One.\n", "Two, ", "three four ", "five six"]


@given(st.text("ab .,\n。"), st.integers(1, 9))
def test_passages_are_bounded_and_lose_nothing_but_space(text, longest):
    pieces = list(passages(text, longest))
    assert all(piece.strip() and len(piece) <= longest for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())
