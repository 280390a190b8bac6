"""Ranks passages for a query, with BM25 in SQLite's FTS5."""

import sqlite3
import threading
import unicodedata
import weakref
from collections.abc import Iterator, Sequence

from brui.sources.documents.passages import Passage
from brui.sources.documents.words import spaced, telling_words

MAX_FOUND = 4
MAX_QUERY_CHARS = 1000
MAX_QUERY_WORDS = 24

_MAX_RANKED = 6000
"""Each passage that holds a word costs time. Past this many, the commonest words, which tell least, are dropped."""
_MIN_SHARE_OF_THE_BEST = 0.3
_MIN_STEM_CHARS = 5
_MAX_ENDING_CHARS = 3
_RANK = "bm25(passages, 2.0, 3.0, 1.0)"
"""The weights of the title, the section and the text."""


class Index:
    """It may be used from any thread."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._lock = threading.Lock()
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        rows = ((number, *map(spaced, (each.title, each.section, each.text))) for number, each in enumerate(passages))
        with self._database as database:
            database.execute(
                "CREATE VIRTUAL TABLE passages USING "
                "fts5(title, section, text, content='', tokenize='porter unicode61 remove_diacritics 2')"
            )
            database.executemany("INSERT INTO passages (rowid, title, section, text) VALUES (?, ?, ?, ?)", rows)
            database.execute("INSERT INTO passages (passages) VALUES ('optimize')")

    def search(self, query: str) -> list[Passage]:
        """The best first. A query is only ever words: FTS5's operators mean nothing in it."""
        words = telling_words(unicodedata.normalize("NFC", query[:MAX_QUERY_CHARS]))[:MAX_QUERY_WORDS]
        with self._lock:
            if not (terms := self._rarest_terms(words)):
                return []
            ranked = self._database.execute(
                f"SELECT rowid, -{_RANK} AS score FROM passages WHERE passages MATCH ? ORDER BY score DESC LIMIT ?",
                (" OR ".join(terms), MAX_FOUND),
            ).fetchall()
        return [self._passages[number] for number, score in ranked if score >= _MIN_SHARE_OF_THE_BEST * ranked[0][1]]

    def _rarest_terms(self, words: list[str]) -> list[str]:
        found = (next(filter(all, ((self._count(term), term) for term in _terms(word))), None) for word in words)
        terms: list[str] = []
        ranked = 0
        for count, term in sorted(filter(None, found)):
            ranked += count
            if terms and ranked > _MAX_RANKED:
                break
            terms.append(term)
        return terms

    def _count(self, term: str) -> int:
        count: int = self._database.execute("SELECT count(*) FROM passages WHERE passages MATCH ?", (term,)).fetchone()[
            0
        ]
        return count


def _terms(word: str) -> Iterator[str]:
    """The word, and then ever shorter starts of it: the stemmer knows only English endings."""
    yield f'"{word}"'
    for length in range(len(word), max(len(word) - _MAX_ENDING_CHARS, _MIN_STEM_CHARS) - 1, -1):
        yield f'"{word[:length]}"*'
