import json
import sqlite3
import subprocess
import sys
from collections import deque, namedtuple
from dataclasses import make_dataclass
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import sqlalchemy as sa
import sqlmodel
from sqlalchemy import orm

import brui
from brui.testing import ScriptedModel, call

GUESTS = "select 'Robin' as name, 2 as nights"
ROBIN = {"name": "Robin", "nights": 2}


async def as_the_model_sees(function):
    model = ScriptedModel(call("look"), "Here you are.")
    result = await brui.Setup({}, [brui.action(name="look")(function)], model=model)("Look")
    assert result.success, result.error
    return model.requests[-1].messages[-1]["content"]


def sqlite_rows(query):
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    rows = database.execute(query).fetchall()
    database.close()
    return rows


def sqlalchemy_rows(read):
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).connect() as connection:
        return read(connection.execute(sa.text(GUESTS))).all()


@pytest.mark.parametrize(
    ("make", "data"),
    [
        (lambda: sqlite_rows(GUESTS), [ROBIN]),
        (lambda: sqlite_rows("select 1 as id, 2 as id"), [{"id": 1, "id_2": 2}]),
        (lambda: sqlalchemy_rows(lambda result: result), [ROBIN]),
        (lambda: sqlalchemy_rows(sa.Result.mappings), [ROBIN]),
        (lambda: {"rows": [namedtuple("Row", ROBIN)(**ROBIN)]}, {"rows": [ROBIN]}),
        (lambda: SimpleNamespace(**ROBIN), ROBIN),
        (lambda: [deque([1]), ROBIN.values(), Fraction(1, 3)], [[1], ["Robin", 2], "1/3"]),
        (lambda: [np.int64(3), np.True_, np.float32(0.1), np.float64("nan")], [3, True, 0.1, None]),
        (lambda: {np.int64(1): np.arange(2000).reshape(2, -1)}, {"1": [[*range(1000)], [*range(1000, 2000)]]}),
        (lambda: np.array(["2027-03-04"], "datetime64[ns]"), ["2027-03-04T00:00:00.000000000"]),
        (lambda: np.array([("Robin", 2)], [("name", "U9"), ("nights", int)]), [ROBIN]),
        (lambda: pd.DataFrame([ROBIN] * 200), [ROBIN] * 200),
        (lambda: pd.DataFrame([ROBIN]).groupby("name").sum(), [ROBIN]),
        (lambda: pd.DataFrame([ROBIN]).iloc[0], ROBIN),
        (lambda: pd.DataFrame([ROBIN]).nights, [2]),
        (lambda: pd.DataFrame([ROBIN]).iloc[:0], []),
        (
            lambda: pd.DataFrame({"at": pd.to_datetime(["2027-03-04", None]), "n": pd.array([1, None])}),
            [{"at": "2027-03-04T00:00:00", "n": 1}, {"at": None, "n": None}],
        ),
        (lambda: {"n": pd.NA, "columns": pd.Index(["a"])}, {"n": None, "columns": ["a"]}),
        (lambda: {"at": pd.NaT}, {"at": None}),
        (lambda: pd.Series([5, 5, 7]).value_counts(), {"5": 2, "7": 1}),
        (lambda: make_dataclass("Page", ["rows"])([None, namedtuple("Row", ROBIN)(**ROBIN)]), {"rows": [None, ROBIN]}),
        (lambda: sqlite3.connect(":memory:").execute(GUESTS), [["Robin", 2]]),
    ],
    ids=range(22),
)
async def test_results_reach_the_model_as_their_data(make, data):
    assert json.loads(await as_the_model_sees(make)) == data


class Base(orm.DeclarativeBase):
    pass


class Guest(Base):
    __tablename__ = "guests"
    passport: orm.Mapped[str] = orm.mapped_column(primary_key=True)

    def __repr__(self):
        return f"Guest({self.passport})"


async def test_an_object_is_not_dumped_and_the_developer_is_told_what_to_return(caplog):
    seen = await as_the_model_sees(lambda: {"count": 2, "guests": [Guest(passport="P1")] * 2, "other": object()})
    note = "<Guest without a JSON form>"
    assert json.loads(seen) == {"count": 2, "guests": [note, note], "other": "<object without a JSON form>"}
    assert (caplog.text.count("Guest"), "Return a dict" in caplog.text, "P1" in caplog.text) == (1, True, False)


async def test_no_message_shows_an_object_without_a_json_form():
    look = brui.action(name="look", message="Found {result}.")(lambda: [Guest(passport="P1")])
    assert (await brui.Setup({}, [look], model=ScriptedModel(call("look"), "One."))("Look")).content == "One."


class Declared(orm.MappedAsDataclass, orm.DeclarativeBase):
    pass


class Key(Declared):
    __tablename__ = "keys"
    code: orm.Mapped[str] = orm.mapped_column(primary_key=True)
    room: orm.Mapped[str] = orm.mapped_column(sa.ForeignKey("rooms.name"), init=False)


class Room(Declared):
    __tablename__ = "rooms"
    name: orm.Mapped[str] = orm.mapped_column(primary_key=True)
    safe: orm.Mapped[str] = orm.mapped_column(repr=False)
    door_keys: orm.Mapped[list[Key]] = orm.relationship()


class Stay(sqlmodel.SQLModel, table=True):
    name: str = sqlmodel.Field(primary_key=True)
    card: str = sqlmodel.Field(exclude=True)


@pytest.mark.parametrize("make", [lambda: Room("Attic", "1234", [Key("K1")]), lambda: Stay(name="Attic", card="1234")])
@pytest.mark.parametrize("expires", [False, True])
async def test_a_mapped_row_gives_its_own_columns_or_says_that_it_has_expired(make, expires, caplog):
    def save():
        with sa.create_engine("sqlite://", poolclass=sa.NullPool).connect() as connection:
            (row := make()).metadata.create_all(connection)
            with orm.Session(connection, expire_on_commit=expires) as session:
                session.add(row)
                session.commit()
        return {"saved": [None, row]}

    seen = json.loads(await as_the_model_sees(save))["saved"][1]
    assert seen == (f"<{type(make()).__name__} without a JSON form>" if expires else {"name": "Attic"})
    assert ("expire_on_commit" in caplog.text) == expires


DJANGO_APPLICATION = """
import asyncio, sys, brui, django
from brui.testing import ScriptedModel, call
from django.conf import settings

database = {"ENGINE": "django.db.backends.sqlite3", "NAME": sys.argv[1]}
settings.configure(INSTALLED_APPS=["django.contrib.contenttypes"], DATABASES={"default": database})
django.setup()
from django.db import connection, models

class Room(models.Model):
    name = models.TextField()
    class Meta:
        app_label = "contenttypes"

with connection.schema_editor() as editor:
    editor.create_model(Room)
Room.objects.create(name="Attic")

def plain():
    return Room.objects.values("name")

async def awaited():
    return {"names": Room.objects.values_list("name", flat=True), "rooms": Room.objects.all()}

model = ScriptedModel([call("plain"), call("awaited")], "One.")
asyncio.run(brui.Setup({}, [plain, awaited], model=model)("Rooms?"))
print(*(each["content"] for each in model.requests[1].messages[-2:]), sep="|", end="")
"""


def test_djangos_queries_are_fetched_off_the_event_loop(tmp_path):
    """In a process of its own, since Django's settings are global."""
    seen = subprocess.check_output([sys.executable, "-c", DJANGO_APPLICATION, tmp_path / "rooms.db"], text=True)
    assert seen == '[{"name":"Attic"}]|{"names":["Attic"],"rooms":["<Room without a JSON form>"]}'
