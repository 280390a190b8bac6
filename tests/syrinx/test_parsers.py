import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brui.config.phrases import Phrases
from brui.conversation.answers import is_no, is_yes
from brui.conversation.sentences import LONGEST, Sentences
from brui.syrinx import wire


def split(pieces):
    splitter = Sentences()
    return [sentence for piece in pieces for sentence in splitter.feed(piece)] + splitter.flush()


@pytest.mark.parametrize(
    "text",
    [
        "It costs 3.5 euros.| Dr. Lee agrees!| Does Mrs. Lee?",
        "Come at 9 a.m. or 5 p.m. on Jan. 4.| J. R. Smith, Ph.D. is there.",
        "Write to ann@example.com.| See No. 5, e.g. the U.S. one.",
        'He said "No."| Well...| no.| That is 5.| Fine',
        "1. Tea\n|2. Jam",
        "好的。|再见！",
    ],
)
def test_sentences_end_where_a_reader_would_end_them(text):
    whole = text.replace("|", "")
    assert split([whole]) == split(whole) == text.split("|")


def test_a_whole_sentence_does_not_wait_and_a_doubtful_one_does():
    assert Sentences().feed(" Added tea.") == [" Added tea."]
    assert [Sentences().feed(piece) for piece in ("It costs 3.", "Ask Dr.", "At 9 a.m.", "See No.")] == [[]] * 4


@given(st.lists(st.text("aD r3.!\n,。", max_size=400), max_size=8))
def test_sentences_add_up_to_the_text_and_are_bounded(pieces):
    sentences = split(pieces)
    assert "".join(sentences) == "".join(pieces) and all(0 < len(each) <= LONGEST for each in sentences)


@pytest.mark.parametrize(
    ("text", "yes", "no"),
    [
        *((text, True, False) for text in ("yes", " YES! ", "Yeah, sure.", "Okay, do it, thanks", "Please confirm")),
        *((text, False, True) for text in ("No.", "no thank you", "Don’t do it", "Wait, stop!")),
        *((text, False, False) for text in ("", "please", "Thank you.", "yes no", "yes?", "yes 2", "not sure", "eyes")),
        *((text, False, False) for text in ("yes 👎", "ok but wait", "do it later", "go", "yes " * 100)),
    ],
)
def test_only_a_clear_answer_counts(text, yes, no):
    assert (is_yes(text, Phrases()), is_no(text, Phrases())) == (yes, no)


def test_the_words_for_yes_come_from_the_configuration():
    assert is_yes("¡Sí!", Phrases(yes=["sí"])) and not is_yes("yes", Phrases(yes=["sí"]))


@given(st.binary(max_size=2000), st.integers(4000, 384_000))
def test_an_envelope_is_read_back(pcm, rate):
    header, read = wire.read_audio(wire.envelope(wire.audio_header(pcm * 2, rate, 1), pcm * 2))
    assert (header.sample_rate_hz, read) == (rate, pcm * 2)


VALUES = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3)
NAMES = st.sampled_from(["text", "audio", "sampleRateHz", "durationMs", "approve", "turnId", "context", "playedOutMs"])
KINDS = st.sampled_from(["text", "audio", "brui_answer", "brui_options", "playout_progress"])
MESSAGES = st.builds(lambda kind, fields: json.dumps({"type": kind, **fields}), KINDS, st.dictionaries(NAMES, VALUES))


@given(MESSAGES | st.text() | st.binary().map(lambda rest: wire.MAGIC + rest))
def test_any_frame_is_read_or_refused(frame):
    with suppress(wire.BadMessage):
        assert isinstance(wire.read_message(frame), wire.Inbound | wire.InboundAudio)
