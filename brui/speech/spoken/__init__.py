"""Text as a person would read it out. Every voice's input comes through here."""

from brui.speech.spoken.forms import in_words
from brui.speech.spoken.language import language_for
from brui.speech.spoken.markdown import without_markdown

__all__ = ["spoken"]


def spoken(text: str, locale: str | None = None) -> str:
    """Without Markdown, and with prices, times, dates and arithmetic in the words of `locale`, or else English."""
    plain, language = without_markdown(text), language_for(locale or "en-US")
    return in_words(plain, language) if language else plain
