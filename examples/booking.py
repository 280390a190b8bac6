"""Books a room and pays for it, after a yes. A payment above the card's limit fails and releases the booking.

brui run examples/booking.py "Book a single room for 2 nights"
brui run examples/booking.py "Book the suite for 5 nights"
brui log examples/booking.py
"""

import sqlite3
from contextlib import closing

import brui

PRICES = {"single": 80, "double": 120, "suite": 300}
CARD_LIMIT = 1000


def sql(statement, *values):
    """The hotel's records outlive a restart, as the journal does. Otherwise a later undo would find nothing."""
    with closing(sqlite3.connect("hotel.db")) as database, database:
        return database.execute(statement, values).fetchall()


sql("create table if not exists bookings (id text primary key, room text, nights integer)")
sql("create table if not exists charges (id text primary key, euros integer)")

config = {
    "tools": [
        {
            "type": "function",
            "function": {
                "name": "bookRoom",
                "description": "Book a hotel room and pay for it.",
                "parameters": {
                    "type": "object",
                    "properties": {
                        "room": {"type": "string", "enum": list(PRICES)},
                        "nights": {"type": "integer", "minimum": 1},
                    },
                    "required": ["room", "nights"],
                },
            },
        }
    ],
    "actions": [
        {"name": "reserve", "label": "reserve the room", "undo": "release"},
        {
            "name": "pay",
            "label": "pay by card",
            "confirm": True,
            "preview": "quote",
            "undo": "refund",
            "message": "Booked a {room} room, and paid {result.amount} euros.",
        },
    ],
    "decisions": [{"tool": "bookRoom", "actions": ["reserve", "pay"]}],
    "store": "sqlite:///bookings.db",
}


def reserve(room: str, nights: int, context: brui.Context):
    sql("insert into bookings values (?, ?, ?)", context.action_id, room, nights)


def release(context: brui.Context):
    sql("delete from bookings where id = ?", context.action_id)


def quote(room: str, nights: int):
    return f"That costs {PRICES[room] * nights} euros."


def pay(room: str, nights: int, context: brui.Context):
    amount = PRICES[room] * nights
    if amount > CARD_LIMIT:
        raise brui.ActionError("The card was declined.")
    sql("insert into charges values (?, ?)", context.action_id, amount)
    return {"amount": amount}


def refund(context: brui.Context):
    sql("delete from charges where id = ?", context.action_id)


functions = [reserve, release, quote, pay, refund]
run = brui.Setup(config, functions)
