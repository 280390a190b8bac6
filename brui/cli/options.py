"""The options that say who a command acts for."""

from typing import Annotated

import typer

Subject = Annotated[str | None, typer.Option(help="The user to act as.")]
Locale = Annotated[str | None, typer.Option(help="The user's language, such as de or pt-BR.")]
TimeZone = Annotated[str | None, typer.Option(help="The user's time zone, such as Europe/Oslo.")]
Instructions = Annotated[str | None, typer.Option(help="Further instructions for the model.")]
