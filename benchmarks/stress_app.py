"""The application that benchmarks/stress.py serves. Each action leaves a line in `effects`, which brui never sees."""

import asyncio
import json
import os
import random
from pathlib import Path
from typing import Annotated

from pydantic import Field

import brui

reporter = None


async def report_tasks():
    while True:
        with Path(f"tasks-{os.getpid()}").open("a") as file:
            print(len(asyncio.all_tasks()), file=file)
        await asyncio.sleep(0.5)


async def take_effect(name, tag, context):
    """Waits on both sides of the effect, so that a kill or an interruption can fall on either."""
    global reporter
    reporter = reporter or asyncio.create_task(report_tasks())
    await asyncio.sleep(random.uniform(0, 0.15))
    with Path("effects").open("a") as file:
        print(name, tag, context.subject, file=file)
    await asyncio.sleep(random.uniform(0, 0.15))


async def erase(tag: str, context: brui.Context):
    await take_effect("erase", tag, context)


@brui.action(message="Noted {tag}.", undo=erase)
async def note(tag: str, context: brui.Context):
    """Take a note."""
    await take_effect("note", tag, context)


@brui.action(message="Paid {tag}.", confirm=True)
async def pay(tag: str, context: brui.Context):
    """Pay a bill."""
    await take_effect("pay", tag, context)


@brui.action()
async def book(tag: str, context: brui.Context):
    """Book a table. It has no message, so a second model request, which may fail, follows the effect."""
    await take_effect("book", tag, context)
    return tag


@brui.action(message="The bell has rung.")
async def ring(context: brui.Context):
    """Ring the bell."""
    with Path("bells").open("a") as file:
        print(context.subject, file=file)


@brui.action(message="Ordered.", confirm=True)
async def order(
    name: Annotated[str, Field(json_schema_extra={"pattern": "^([A-Za-z]+ ?)+$"})] = "",
    lines: Annotated[list[dict], Field(json_schema_extra={"uniqueItems": True})] | None = None,
):
    """Place an order. Its schema can be slow to check."""


run = brui.Setup(json.loads(os.environ["STRESS_CONFIG"]), [note, pay, book, ring, order])
