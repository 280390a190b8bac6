"""The `brui` command. A subcommand imports its extras only when it runs, so that `--help` is quick."""

import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated

import typer

from brui.cli.check import check
from brui.cli.eval import evaluate
from brui.cli.listen import listen
from brui.cli.log import log
from brui.cli.mcp import mcp
from brui.cli.run import run
from brui.cli.serve import serve
from brui.cli.talk import talk
from brui.cli.terminal import log_to_terminal, show_error
from brui.errors import BruiError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (run, check, serve, listen, talk, log, mcp):
    app.command()(command)
app.command("eval")(evaluate)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"brui {version('brui')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Operate an application by text or voice."""


def main() -> None:
    log_to_terminal()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except BruiError as error:
        show_error(str(error))
        sys.exit(2)
