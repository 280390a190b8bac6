"""How a lone spoken yes or no is understood, and whether a word that sounds like a yes approves.

    python benchmarks/voice_answers.py [--model base] [--tries 10]

Each word is synthesised anew for each try, at several speeds, by three Piper voices and by eSpeak's variants.
"""

import argparse
import asyncio
import io
import random
import subprocess
from collections import Counter

import numpy as np

from brui.config.phrases import Phrases
from brui.conversation.answers import is_no, is_yes
from brui.speech import create_recogniser, create_voice
from brui.speech.audio import RATE
from brui.speech.engines import answers_in
from brui.speech.formats import decode

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high", "espeak")
ACCENTS = ("en-us", "en-gb", "en-gb-scotland", "en-029", "en-gb-x-rp")
VARIANTS = ("m1", "m2", "m3", "m4", "m5", "m7", "f1", "f2", "f3", "f4", "f5")


async def said(word, voice, chance):
    speed = chance.choice([0.8, 1, 1, 1.2])
    if voice != "espeak":
        return np.concatenate([each async for each in create_voice({"voice": voice, "speed": speed}).speak(word, RATE)])
    options = "-v", f"{chance.choice(ACCENTS)}+{chance.choice(VARIANTS)}", "-s", str(round(150 * speed))
    return decode(io.BytesIO(subprocess.check_output(["espeak-ng", *options, "--stdout", word])), max_s=9)


async def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default="base")
    parser.add_argument("--tries", type=int, default=10)
    options = parser.parse_args()
    recogniser, phrases, chance = create_recogniser({"model": options.model}), Phrases(), random.Random(7)
    for voice in VOICES:
        counts = Counter()
        for word in ("Yes.", "No.", "Guess.", "Yet.") * options.tries:
            audio = np.pad(await said(word, voice, chance), (RATE * 2 // 5, RATE // 5))
            text = await recogniser.transcribe_answer(audio, answers_in(phrases))
            counts[
                word, "approves" if is_yes(text, phrases) else "declines" if is_no(text, phrases) else "unclear"
            ] += 1
        print(
            voice,
            *(f"{word} {effect}: {count}" for (word, effect), count in sorted(counts.items())),
            sep="   ",
            flush=True,
        )


if __name__ == "__main__":
    asyncio.run(main())
