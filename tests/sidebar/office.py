"""An application with much to show: records, progress, choices, and arguments of every shape."""

import asyncio
from datetime import date
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, Field, field_validator

import brui
from brui.testing import ScriptedModel, call

ROOMS = [{"name": "Attic", "seats": 4, "has_screen": True}, {"name": "<b>Cellar</b>", "seats": 12, "has_screen": False}]
AGENDA = "First we agree on the budget, then on who orders lunch. " * 12
BOOK = call("book", slot="morning", day="2027-03-01", guests=[{"name": "Ada"}], agenda=AGENDA)


class Slot(StrEnum):
    morning = "morning"
    evening = "evening"


class Guest(BaseModel):
    name: str
    age: Annotated[int, Field(ge=0)] | None = None

    @field_validator("name")
    @classmethod
    def _is_welcome(cls, name):
        if name == "Mallory":
            raise ValueError("Mallory is not welcome")
        return name


class Office:
    def __init__(self, *answers, **config):
        self.booked, self.may_finish = [], asyncio.Event()
        self.model = ScriptedModel(*answers)
        self.run = brui.Setup(config, [self.rooms, self.book, self.export, self.invite], model=self.model)

    @brui.action(read_only=True)
    def rooms(self):
        """List the rooms."""
        return ROOMS

    @brui.action(label="Book a room", confirm=True, message="Booked.")
    def book(
        self,
        slot: Annotated[Slot, Field(title="Time of day")],
        day: date,
        guests: list[Guest],
        agenda: str = "",
        host: Guest | None = None,
        catering: bool = False,
    ):
        """Book a room."""
        self.booked.append((slot, str(day), [guest.model_dump() for guest in guests], agenda, host and host.name))

    @brui.action(message="Exported.", confirm=True)
    async def export(self, context: brui.Context):
        """Export the bookings."""
        context.progress(3, 10, "Writing rows")
        await self.may_finish.wait()

    @brui.action(message="Invited {name}.")
    def invite(self, name: str):
        """Invite a colleague."""
        if name == "Sam":
            raise brui.Ask("Which Sam?", ["Sam Lee", "Sam Roy"])
