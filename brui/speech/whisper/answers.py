"""Tells a lone yes or no from the words that sound like it.

With no other words to go by, Whisper hears "now" or "hello" for a no, and a yes in "guess" or "yet". A false no costs
little, so a no is listened for. A yes is not: it has to be heard unprompted, and far ahead of its rivals.
"""

import math
from collections.abc import Iterable

import numpy as np

from brui.speech.engines import Answers
from brui.speech.whisper.model import LoadedModel, Window
from brui.speech.whisper.weights import Floats
from brui.speech.words import WORD

LONGEST_ANSWER_S = 2.5
"""With the silence around it."""
_CONFUSABLE_YES = ("yes", "yeah", "yep", "yup", "y")
# In log chance. Whisper has read "yes" so much more often than "guess" that it leads even where "guess" was said.
_LEADS = {"guess": 6.3, "yet": 4.5, "no": 3} | dict.fromkeys(("less", "mess", "bless", "chess", "jess", "years"), 3)
_SECOND_TRY_SHARE = 0.65
"""Of those leads. Whoever sounds like a yes again, when asked whether it was one, is believed sooner."""
_LEAST_NO_CHANCE = 0.03
_ROOM = 8


def as_an_answer(model: LoadedModel, window: Window, text: str, language: str, answers: Answers) -> str:
    """`text` is the unprompted reading. A doubtful yes gets a question mark, which makes it an unclear one."""
    words = list(dict.fromkeys(WORD.findall(text.casefold())))
    is_known = " ".join(words) in (" ".join(WORD.findall(each.casefold())) for each in (*answers.yes, *answers.no))
    if words and set(words) <= set(_CONFUSABLE_YES):
        row = model.prompt(window, language, "", _ROOM)
        yes, share = _chance(model, row, _CONFUSABLE_YES), _SECOND_TRY_SHARE if answers.is_second_try else 1
        if all(yes > _chance(model, row, [word]) * math.exp(lead * share) for word, lead in _LEADS.items()):
            return f"{words[0].title()}."
        text, is_known = f"{words[0].title()}?", False
    if is_known or len(words) != 1 or not (answers.yes and answers.no):
        return text
    yes_word, no_word = answers.yes[0], answers.no[0]
    question = f"Say {yes_word} or {no_word}." if language == "en" else f"{yes_word.title()}? {no_word.title()}?"
    row = model.prompt(window, language, question, _ROOM)
    is_a_no = _chance(model, row, [no_word]) > max(_LEAST_NO_CHANCE, _chance(model, row, [yes_word]))
    return f"{no_word.title()}." if is_a_no else text


def _chance(model: LoadedModel, row: Floats, words: Iterable[str]) -> float:
    """That the audio begins with one of the words. One that takes several tokens cannot be told by its first."""
    spellings = (model.tokens_of(spelling) for word in words for spelling in {word.lower(), word.title()})
    return float(np.exp(row[[tokens[0] for tokens in spellings if len(tokens) == 1]]).sum())
