"""Cuts a page into passages: at its headings, then between paragraphs. No I/O."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from html.parser import HTMLParser
from typing import TYPE_CHECKING, NamedTuple

from brui.values import valid_text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_PASSAGE_CHARS = 800
MAX_HEADING_CHARS = 120

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w[\w-]*:.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_TITLE_KEY = re.compile(r"^title:(.*)", re.MULTILINE)
_BREAKS = (re.compile(r"\n"), re.compile(r"[.!?]\s|[。！？]"), re.compile(r"\s"))


class Block(NamedTuple):
    text: str
    level: int = 0
    """1 to 6 for a heading."""


class Parsed(NamedTuple):
    title: str
    blocks: list[Block]


class Passage(NamedTuple):
    title: str
    """Its page's."""
    section: str
    """The headings above it."""
    source: str | None
    text: str


def passages_of(page: Parsed, source: str | None) -> Iterator[Passage]:
    title = _heading(page.title)
    for section, paragraphs in _sections(page.blocks, title):
        yield from (Passage(title, section, source, valid_text(text)) for text in _packed(paragraphs))


def _heading(text: str) -> str:
    return valid_text(" ".join(text.split()))[:MAX_HEADING_CHARS]


def _sections(blocks: list[Block], title: str) -> Iterator[tuple[str, list[str]]]:
    headings: dict[int, str] = {}
    paragraphs: list[str] = []
    for text, level in [*blocks, Block("", 1)]:
        if not level:
            paragraphs.append(text)
            continue
        yield " > ".join(each for each in headings.values() if each and each != title), paragraphs
        headings = {above: each for above, each in headings.items() if above < level} | {level: _heading(text)}
        paragraphs = []


def _packed(paragraphs: list[str]) -> Iterator[str]:
    passage = ""
    for piece in (piece for paragraph in paragraphs for piece in _pieces(paragraph) if piece):
        if passage and len(passage) + 1 + len(piece) > MAX_PASSAGE_CHARS:
            yield passage
            passage = ""
        passage = f"{passage}\n{piece}" if passage else piece
    if passage:
        yield passage


def _pieces(paragraph: str) -> Iterator[str]:
    """A long paragraph breaks after a line, else a sentence, else a word."""
    start = 0
    while len(paragraph) - start > MAX_PASSAGE_CHARS:
        earliest, latest = start + MAX_PASSAGE_CHARS // 2, start + MAX_PASSAGE_CHARS
        ends = ([match.end() for match in each.finditer(paragraph, earliest, latest)] for each in _BREAKS)
        end = next(filter(None, ends), [latest])[-1]
        yield paragraph[start:end].strip()
        start = end
    yield paragraph[start:].strip()


def read_text(text: str) -> Parsed:
    return Parsed("", [Block(each) for each in re.split(r"\n[ \t]*\n", text)])


def read_markdown(text: str) -> Parsed:
    """Its blocks stay as they were written, since models read Markdown well."""
    title, text = "", text.replace("\r\n", "\n").replace("\r", "\n")
    if front_matter := _FRONT_MATTER.match(text):
        named = _TITLE_KEY.search(front_matter[1])
        title, text = named[1].strip().strip("\"'") if named else "", text[front_matter.end() :]
    lines, tokens, blocks = text.split("\n"), _markdown().parse(text), []
    for number, token in enumerate(tokens):
        if token.level or not token.map:
            continue
        written = "\n".join(lines[token.map[0] : token.map[1]])
        if token.type == "heading_open":
            blocks.append(Block(_without_markup(tokens[number + 1].content), int(token.tag[1])))
        elif token.type == "html_block":
            blocks += read_html(written).blocks
        elif token.type != "hr":
            blocks.append(Block(written if token.type in ("fence", "code_block") else _without_comments(written)))
    return Parsed(title or _first_heading(blocks), blocks)


@cache
def _markdown() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt().disable("inline")


def _without_comments(markdown: str) -> str:
    """Readers of the page do not see them."""
    shown, *others = markdown.split("<!--")
    return shown + "".join(each.partition("-->")[2] for each in others)


def _without_markup(heading: str) -> str:
    return re.sub(r"[*`\[]|\]\([^()]*\)|\]|\{#[^{}]*\}|<[^<>]*>", "", heading)


def _first_heading(blocks: list[Block]) -> str:
    return next((text for text, level in blocks if level == 1), "")


def read_html(text: str) -> Parsed:
    reader = _HtmlReader()
    reader.feed(text)
    reader.close()
    reader.end_block()
    return Parsed(_first_heading(reader.blocks) or reader.title, reader.blocks)


class _HtmlReader(HTMLParser):
    _UNSEEN = frozenset(["script", "style", "template", "noscript", "nav", "svg"])
    _VOID = frozenset(["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"])
    _BLOCKS = re.compile(
        "h[1-6]|p|div|li|dt|dd|tr|pre|br|hr|ul|ol|dl|table|caption|blockquote|section|article|main|aside|header|footer"
        "|details|summary|figure|figcaption|address|body|title"
    )

    def __init__(self) -> None:
        super().__init__()
        self.title = ""
        self.blocks: list[Block] = []
        self._text: list[str] = []
        self._level = 0
        self._unseen: list[str] = []
        """The element whose content a reader does not see, and those of its kind within it."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._unseen:
            self._unseen += [tag] if tag == self._unseen[0] else []
        elif tag not in self._VOID and (tag in self._UNSEEN or _is_hidden(dict(attrs))):
            self._unseen = [tag]
        elif tag in ("td", "th") and "".join(self._text[-8:]).strip():
            self._text.append(" | ")
        elif self._level and tag == "br":
            self._text.append(" ")
        elif self._BLOCKS.fullmatch(tag):
            self.end_block()
            self._level = int(tag[1]) if tag[1:].isdigit() else 0

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            if tag == self._unseen[0]:
                self._unseen.pop()
        elif tag == "title":
            self.title, self._text = "".join(self._text), []
        elif self._BLOCKS.fullmatch(tag) and tag != "br":
            self.end_block()

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._text.append(data)

    def end_block(self) -> None:
        if text := " ".join("".join(self._text).split()):
            self.blocks.append(Block(text.rstrip("¶# ") if self._level else text, self._level))
        self._text, self._level = [], 0


def _is_hidden(attributes: dict[str, str | None]) -> bool:
    return "hidden" in attributes or "display:none" in (attributes.get("style") or "").replace(" ", "").lower()


READERS: dict[str, Callable[[str], Parsed]] = {
    **dict.fromkeys([".md", ".markdown", ".mdx"], read_markdown),
    **dict.fromkeys([".txt", ".text", ".rst"], read_text),
    **dict.fromkeys([".html", ".htm"], read_html),
}
