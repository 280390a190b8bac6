"""Leaves the words of Markdown. It goes line by line, since a reply reaches the voice in sentences."""

import re

from markdown_it import MarkdownIt

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
_WORDLESS_LINE = re.compile(r"\s*+(?:(?:```|~~~)[\w+#-]*+\s*+|[-=*_|:+\s]*+|\[[^\]]*+\]:\s*+https?://.*)")
_BLOCK_MARKS = re.compile(r"\s*+(?:>\s*+(?![\d=]))*+(?:#{1,6}\s++|[-+*•]\s++(?:\[[ xX]\]\s++)?)?")
_PRODUCT = re.compile(r"(?<=[\d)])\*(?=[\d(])")
_POWER = re.compile(r"(?<=[\d)])\*\*(?=\d)")
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|p|br|em|strong|code|kbd|span|div|sub|sup|ul|ol|li)(?:\s[^<>]{0,500}=[^<>]{0,500})?\s?/?>"
)
_REFERENCE = re.compile(r"\[\^\w{1,20}\]:?|\[([^\[\]]{1,300})\]\[[^\[\]]{0,50}\]")
_ADDRESS = re.compile(r"\bhttps?://(?:[^\s/@]{1,200}@)?(?:www\.)?([\w-]++(?:\.[\w-]++)*+)(?:\S*[^\s.,;:!?)])?")
# Emphasis may have begun in one sentence and end in the next.
_STRAY_MARKS = re.compile(r"`++|~~|\*\*++|\*(?=[^\s\d])|(?<=\S)\*|(?<!\S)_++(?=\S)|(?<=\S)_++(?![^\W_])")
_PICTURES = re.compile("[\u2600-\u27bf\u2b00-\u2bff\ufe0f\u20e3\U0001f000-\U0001faff]\u200d?")


def without_markdown(text: str) -> str:
    lines: list[str] = []
    was_an_item = False
    for line in text.splitlines():
        if _WORDLESS_LINE.fullmatch(line):
            was_an_item = True
            continue
        marks = _BLOCK_MARKS.match(line)
        assert marks
        is_a_row = line.lstrip().startswith("|")
        cells = re.split(r"(?<!\\)\|", line) if is_a_row else [line[marks.end() :]]
        is_an_item = is_a_row or bool(marks[0].strip(" \t>") or re.match(r"\s*+\d{1,3}[.)]\s", line))
        # A heading or an item has no full stop, but is followed by a pause.
        if lines and (is_an_item or was_an_item) and lines[-1][-1].isalnum():
            lines[-1] += "."
        if words := ", ".join(filter(None, map(_words, cells))):
            lines.append(words)
        was_an_item = is_an_item
    return " ".join(lines)


def _words(inline: str) -> str:
    inline = _POWER.sub("^", _PRODUCT.sub("×", _TAG.sub(" ", inline)))
    tokens = _PARSER.parseInline(_REFERENCE.sub(lambda found: found[1] or "", inline))[0].children or ()
    # An image's content is its description.
    text = "".join(token.content for token in tokens if token.type in ("text", "text_special", "code_inline", "image"))
    text = _PICTURES.sub(" ", _STRAY_MARKS.sub("", _ADDRESS.sub(r"\1", text)))
    return re.sub(r" (?=[.,](?: |$))", "", " ".join(text.split()))
