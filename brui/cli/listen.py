"""`brui listen`."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from brui.cli.app_loader import APP_HELP, load_app
from brui.cli.stopping import Stoppable
from brui.config.speech import TranscribeOptions
from brui.errors import UsageError

# Not BRUI_API_KEY, which must not reach another host, and not a flag, which `ps` would show.
KEY_VARIABLE = "BRUI_TRANSCRIBE_KEY"
_KEY_HINT = f"Its key goes in {KEY_VARIABLE}."


def listen(
    app: Annotated[str | None, typer.Argument(metavar="APP", help=APP_HELP)] = None,
    file: Annotated[Path | None, typer.Option(help="Read a recording, not the microphone.")] = None,
    device: Annotated[str | None, typer.Option(help="The microphone's index, or a part of its name.")] = None,
    wake: Annotated[str | None, typer.Option(metavar="WORD", help="Ignore talk that does not start so.")] = None,
    speak: Annotated[bool, typer.Option("--speak", help="Speak the application's replies.")] = False,
    language: Annotated[str | None, typer.Option(help="A code such as en.", show_default="detected")] = None,
    model: Annotated[str | None, typer.Option(help="A Whisper size, repository or folder.")] = None,
    endpoint: Annotated[str | None, typer.Option(help=f"A Whisper-compatible URL to use instead. {_KEY_HINT}")] = None,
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
    from brui.speech.sources import AUDIO_SUFFIXES

    if app and Path(app).suffix.lower() in AUDIO_SUFFIXES and Path(app).is_file():
        raise UsageError(f"APP is an application. For a recording: brui listen --file {app}")
    run = load_app(app) if app else None
    section = (run and run.config.transcribe) or TranscribeOptions()
    # A request that is cut in two would be acted on by halves.
    defaults = {"max_utterance_ms": 300_000} if run else {}
    flags = {name: value for name, value in (("language", language), ("model", model), ("vad", vad)) if value}
    remote = _other_endpoint(section, endpoint) if endpoint else {}
    options = TranscribeOptions.parse(defaults | section.given() | flags | remote)
    source = file or (int(device) if device and device.isdecimal() else device)
    listener = Listener(run, options, wake, _KEY_HINT if endpoint else "")
    raise typer.Exit(0 if Stoppable().run(listener.listen(source, speak=speak)) else 1)


def _other_endpoint(section: TranscribeOptions, endpoint: str) -> dict[str, Any]:
    """The options that `--endpoint` replaces."""
    if endpoint != section.endpoint:
        section = TranscribeOptions()  # its headers and form may hold the key of another host
    headers = section.headers
    if key := os.environ.get(KEY_VARIABLE, "").strip():
        headers = {name: value for name, value in headers.items() if name.lower() != "authorization"}
        headers["Authorization"] = f"Bearer {key}"
    return {"endpoint": endpoint, "headers": headers or None, "request": section.given().get("request")}
