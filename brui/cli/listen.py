"""`brui listen`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from brui.cli.app_loader import load_app
from brui.errors import UsageError
from brui.speech_config import TranscribeOptions


def listen(
    app: Annotated[str | None, typer.Argument(help="A Python file or module:name that holds a Setup result.")] = None,
    file: Annotated[Path | None, typer.Option(help="Read a recording, not the microphone.")] = None,
    device: Annotated[str | None, typer.Option(help="The microphone's index, or a part of its name.")] = None,
    wake: Annotated[str | None, typer.Option(metavar="WORD", help="Ignore talk that does not start so.")] = None,
    speak: Annotated[bool, typer.Option("--speak", help="Speak the application's replies.")] = False,
    language: Annotated[str | None, typer.Option(help="A code such as en.", show_default="detected")] = None,
    model: Annotated[str | None, typer.Option(help="A Whisper size, repository or folder.")] = None,
    endpoint: Annotated[str | None, typer.Option(help="A Whisper-compatible URL to use instead.")] = None,
    vad: Annotated[str | None, typer.Option(help="The voice detector: silero or webrtc.")] = None,
) -> None:
    """Print what the microphone hears, or with APP, operate an application by voice."""
    if file and device:
        raise UsageError("--file and --device both name the source. Keep one.")
    if speak and not app:
        raise UsageError("--speak speaks an application's replies. Name one: brui listen APP --speak")
    if wake is not None and not any(map(str.isalnum, wake)):
        raise UsageError("--wake needs a word, such as: --wake computer")
    from brui.cli.listen_loop import Listener

    run = load_app(app) if app else None
    section = (run and run.config.transcribe) or TranscribeOptions()
    given = section.given()
    if run:
        # A request that is cut in two would be acted on by halves.
        given.setdefault("max_utterance_ms", 300_000)
    if endpoint and endpoint != section.endpoint:
        given |= {"headers": None, "request": None}  # these may hold the key of another host
    flags = {"language": language, "model": model, "endpoint": endpoint, "vad": vad}
    options = TranscribeOptions.parse(given | {name: value for name, value in flags.items() if value})
    source = file or (int(device) if device and device.isdecimal() else device)
    listener = Listener(run, options, wake)
    raise typer.Exit(0 if asyncio.run(listener.listen(source, speak=speak)) else 1)
