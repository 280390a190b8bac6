"""Switches lights by voice, and answers aloud. Say: "Turn on the light in the kitchen."

python examples/voice_assistant.py              # listens to the microphone until Ctrl-C
python examples/voice_assistant.py request.wav  # or to a recording
"""

import asyncio
import sys
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Literal

import brui
from brui.speech import create_recogniser, create_voice
from brui.speech.devices import Speaker

lights = {}


@brui.action(message="The light in the {room} is {state}.")
def switch_light(room: Literal["kitchen", "bedroom", "garage"], state: Literal["on", "off"]):
    """Turns the light in a room on or off."""
    lights[room] = state


run = brui.Setup({}, [switch_light])


async def main(recording: Path | None):
    history = []

    async def answer(text):
        print(f"you: {text}")
        result = await run(text, {"conversation_history": history})
        history[:] = result.messages
        print(f"assistant: {result.content}")
        session.muted = recording is None  # or the microphone would take the reply for a request
        try:
            async for samples in voice.speak(result.content, speaker.rate):
                speaker.play(samples, speaker.rate)
            await speaker.drain()
        finally:
            session.muted = False

    async with (
        run,
        Speaker() as speaker,
        aclosing(create_voice()) as voice,
        # The tools' enum values become words that Whisper expects.
        aclosing(create_recogniser(tools=run.config.tools)) as recogniser,
        await brui.start_transcribe(source=recording, recogniser=recogniser, on_segment=answer) as session,
    ):
        print("Listening.")
        await session.wait()


if __name__ == "__main__":
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
    except brui.BruiError as error:
        sys.exit(str(error))
