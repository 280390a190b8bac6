"""Tells a clear yes, a plain no, and what may be either misheard, from everything else."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from brui.config.phrases import Phrases, every_yes

_LONGEST_ANSWER = 100
_LONGEST_UNCLEAR_ANSWER = 500
_LONGEST_WORD_BYTES = 12
"""In Chinese, Japanese and Thai, a whole sentence has no space. This is four of their characters."""
_TYPO_LIKENESS = 0.8
_CLAUSE_END = re.compile(r"[.,;:!?。、，！？—–]|\s-\s")
# Anything else, such as a question mark, a digit or an emoji, is part of the answer and makes it unclear.
_PAUSES = str.maketrans(dict.fromkeys(".,!¡。、", " ") | {"’": "'"})


def is_yes(text: str, phrases: Phrases) -> bool:
    return _consists_of(text, phrases.yes, phrases.courtesies)


def is_no(text: str, phrases: Phrases) -> bool:
    return _consists_of(text, phrases.no, phrases.courtesies)


def may_be_yes(text: str, phrases: Phrases) -> bool:
    """It leads or ends with a yes, or is a mistyped one. Too unclear to approve, perhaps, but it must not decline."""
    if len(text) > _LONGEST_UNCLEAR_ANSWER:
        return False
    if is_yes(text, phrases) or (text.strip() and not any(map(str.isalnum, text))):  # such as a thumb
        return True
    if is_yes(text, every_yes()) and not is_no(text, phrases):  # in a language that is not this user's
        return True
    clauses = [words for clause in _CLAUSE_END.split(text) if (words := _words(clause))]
    words = [word for clause in clauses for word in clause]
    if not words or is_no(text, phrases) or any(each.casefold() in words for each in phrases.corrections):
        return False
    if len(words) == 1 and get_close_matches(words[0], phrases.yes, cutoff=_TYPO_LIKENESS):
        return True
    negations = {word for each in phrases.no for word in _words(each)}
    for answer in filter(None, map(_words, phrases.yes)):
        before, last = words[: -len(answer)], words[-len(answer) :]
        ends_with_it = last == answer and negations.isdisjoint(before[-1:])  # unlike "not ok"
        if ends_with_it or any(clause[: len(answer)] == answer for clause in clauses):
            return True
    return False


def holds_a_no(text: str, phrases: Phrases) -> bool:
    spaced = f" {' '.join(_words(_CLAUSE_END.sub(' ', text)))} "
    return any(f" {' '.join(_words(each))} " in spaced for each in phrases.no)


def may_be_misheard(text: str, phrases: Phrases) -> bool:
    """Without other words to go by, a recogniser takes a lone yes or no for another word, or for a thank you."""
    words = _words(text)
    is_one_word = len(words) <= 1 and len("".join(words).encode(errors="replace")) <= _LONGEST_WORD_BYTES
    is_lone = is_one_word or _consists_of(text, phrases.courtesies, ())
    return is_lone and not is_yes(text, phrases) and not is_no(text, phrases)


def _consists_of(text: str, answers: Iterable[str], courtesies: Iterable[str]) -> bool:
    """At least one answer, and otherwise only courtesies: "Yes, do it please", but not "Yes, but later"."""
    if len(text) > _LONGEST_ANSWER:
        return False
    words = _words(text)
    known = [(_words(each), False) for each in courtesies] + [(_words(each), True) for each in answers]
    answered_at = {0: False}
    for at in range(len(words)):
        for phrase, is_answer in known if at in answered_at else ():
            end = at + len(phrase)
            if phrase and words[at:end] == phrase:
                answered_at[end] = answered_at.get(end, False) or answered_at[at] or is_answer
    return answered_at.get(len(words), False)


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).casefold().translate(_PAUSES).split()
