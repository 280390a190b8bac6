"""The words of a text that say what it is about."""

import re

_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
_WORD = re.compile(r"[^\W_]+")

# A short manual has too few passages for their statistics to show these. Model-written.
_FUNCTION_WORDS = frozenset(
    """
    a about an and any are as at be by can could did do does for from has have how i if in is it its me my of on or our
    please s should so t that the their there this to us was we what when where which who why will with would you your
    am auf das dem der des die ein eine einen es für ich im ist kann mein meine mit sind und von wann wie wo zu
    au ce comment dans de du en est et il j je l la le les mon ou où pour quel quelle que qui un une
    al como cómo con cuál del el las los mi para por puedo qué se una y
    che di e è gli lo mio per posso qual da dos é meu minha na o os um uma
    av det er ett hva hvor hvordan jeg kan med min og på som til å
    """.split()  # noqa: SIM905
)


def spaced(text: str) -> str:
    """Chinese and Japanese have no spaces, so each of their characters counts as a word."""
    return text if text.isascii() else _UNSPACED.sub(r" \g<0> ", text)


def telling_words(text: str) -> list[str]:
    """Each once, in lower case. Function words count only in a text that has no others."""
    words = list(dict.fromkeys(_WORD.findall(spaced(text).lower())))
    return [word for word in words if word not in _FUNCTION_WORDS] or words
