"""Lets through only the talk that is meant for the application. No I/O."""

from brui.speech.words import WORD

_AWAKE_S = 10
_GREETINGS = ("hey", "hi", "hello", "ok", "okay")


class WakeWord:
    """Time is that of the audio, not the clock: a recording is read fast, and a long request is delivered late."""

    def __init__(self, word: str) -> None:
        self.word = word
        self._awake_until_s = 0.0

    def request_in(self, text: str, start_s: float, end_s: float) -> str:
        """The part of an utterance that is a request, if any. The word alone lets the next utterance in."""
        was_awake = start_s < self._awake_until_s
        request = after_wake_word(text, self.word)
        self._awake_until_s = end_s + _AWAKE_S if request == "" else 0
        if request is None:
            return text if was_awake else ""
        return request


def after_wake_word(text: str, wake: str) -> str | None:
    """What follows the wake word, or None unless a sentence starts with it, perhaps after a greeting.

    Case, punctuation and spaces do not count, since a recogniser may write "Hey, Bru-i" for "hey brui".
    """
    wanted = "".join(WORD.findall(wake)).casefold()
    words = list(WORD.finditer(text))
    may_start = True
    for first, word in enumerate(words):
        heard = ""
        for part in words[first : first + len(wanted)] if may_start else ():
            heard += part[0].casefold()
            if heard == wanted:
                return text[part.end() :].lstrip(" ,.!?:;-—…、。，！？")
        is_greeting = may_start and word[0].casefold() in _GREETINGS
        may_start = is_greeting or text.startswith(tuple(".!?。！？"), word.end())
    return None
