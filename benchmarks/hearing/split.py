"""Which speakers, rooms and noises teach the encoder, which tune the verdict, and which are reported on.

It was fixed before any training. No speaker, building or noise of the report is in another part.
"""

from typing import Literal

from benchmarks.hearing.clips import Clip, Corpus
from simulation.mixing import seed

Part = Literal["train", "tune", "report"]

# By the start of a clip's name; the first match counts. A set with few speakers, or unnamed ones, goes whole.
_PLACED: dict[str, Part] = {
    "phrases/": "report",
    "chatter/coffee/": "report",
    "chatter/meeting/trn": "train",
    "chatter/meeting/dev": "tune",
    "chatter/meeting/": "report",
    "calls/en/geo_": "tune",
    "calls/fr/kt_": "tune",
    "calls/fr/": "report",
    "french/everyday/": "tune",
    "french/numbers/armelle": "report",
    "french/": "train",
    "prompts/": "train",
    "unwritten/": "train",
    "noise/kitchen": "train",
    "noise/": "report",
    "nonspeech/kitchen": "tune",  # other seconds of the kitchen that is trained on
    "nonspeech/music_cold_day": "train",
    "nonspeech/applause": "tune",
    "nonspeech/door": "tune",
    "nonspeech/cough": "tune",
    "nonspeech/laugh_female": "tune",
    "nonspeech/": "report",
    "rooms/ranch_house": "report",
    "rooms/unknown_house": "report",
    "rooms/hotel": "report",
    "rooms/tall_coffee_shop": "tune",
    "rooms/paul": "tune",
    "rooms/tile": "tune",
    "rooms/": "train",
}
_BY_SPEAKER: tuple[Part, ...] = (*["train"] * 5, *["tune"] * 2, *["report"] * 3)

# Synthetic voices fill the gaps: nobody recorded our commands, song titles, or a French yes and no.
VOICES: dict[Part, dict[str, tuple[str, ...]]] = {
    "train": {
        "en": ("flite:slt", "flite:kal16", "piper:en_US-ljspeech-medium", "espeak:en-gb+m3"),
        "fr": ("piper:en_US-ljspeech-medium/fr", "espeak:fr+m3", "espeak:fr+f2", "espeak:fr-be+m1"),
    },
    "tune": {
        "en": ("flite:awb", "pico:en-US", "kokoro:af_jessica/en"),
        "fr": ("kokoro:if_sara/fr", "kokoro:pm_alex/fr"),
    },
    "report": {
        "en": ("flite:rms", "pico:en-GB", "piper:en_US-john-medium"),
        "fr": ("pico:fr-FR", "pico:fr-FR@0.85", "pico:fr-FR@1.08"),
    },
}

# Also for training.
LIFELIKE = {
    language: tuple(f"kokoro:{name}/{language}" for name in names.split())
    for language, names in {
        "en": "af_heart af_bella af_sarah af_nova am_adam am_eric am_puck am_onyx "
        "bf_emma bf_lily bm_george bm_fable",
        "fr": "ff_siwis ff_siwis ff_siwis ef_dora em_alex im_nicola pf_dora "
        "af_bella bm_george hf_alpha hm_omega",
    }.items()
}


def part_of(clip: Clip) -> Part:
    placed = next((part for start, part in _PLACED.items() if clip.name.startswith(start)), None)
    return placed or _BY_SPEAKER[seed("speaker", clip.speaker or clip.name) % len(_BY_SPEAKER)]


def clips_of(corpus: Corpus, part: Part, *starts: str) -> list[Clip]:
    """The clips of a part whose names begin in one of these ways."""
    return [clip for clip in corpus if clip.name.startswith(starts) and part_of(clip) == part]
