"""A lending library made of typed functions. Borrowing needs a shelf mark, so the model looks the book up first.

brui run examples/library.py "Borrow the book Moby Dick"
"""

from dataclasses import dataclass

import brui


@dataclass
class Book:
    shelf_mark: str
    title: str
    author: str
    on_loan: bool = False


books = {
    book.shelf_mark: book
    for book in [
        Book("F-101", "Frankenstein", "Mary Shelley"),
        Book("F-214", "Moby Dick", "Herman Melville"),
        Book("F-330", "Persuasion", "Jane Austen"),
        Book("F-331", "Emma", "Jane Austen", on_loan=True),
    ]
}


@brui.action(read_only=True)
def find_books(query: str) -> list[Book]:
    """Look up books and their shelf marks by title or author.

    Args:
        query: A title or an author.
    """
    return [book for book in books.values() if query.casefold() in f"{book.title} {book.author}".casefold()]


@brui.action(message="{result.title} is back on the shelf.")
def return_book(shelf_mark: str) -> Book:
    """Return a borrowed book.

    Args:
        shelf_mark: The shelf mark from find_books.
    """
    book = _book(shelf_mark)
    if not book.on_loan:
        raise brui.ActionError(f"{book.title} is not on loan.")
    book.on_loan = False
    return book


@brui.action(message="You have borrowed {result.title}.", undo=return_book)
def borrow_book(shelf_mark: str) -> Book:
    """Borrow a book.

    Args:
        shelf_mark: The shelf mark from find_books.
    """
    book = _book(shelf_mark)
    if book.on_loan:
        raise brui.ActionError(f"{book.title} is already on loan.")
    book.on_loan = True
    return book


def _book(shelf_mark: str) -> Book:
    if shelf_mark not in books:
        raise brui.Retry(f"There is no shelf mark {shelf_mark}. Look the book up with find_books first.")
    return books[shelf_mark]


run = brui.Setup({}, [find_books, borrow_book, return_book])
