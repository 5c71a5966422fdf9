"""python -m training.recordings FOLDER: gather speech from Debian's packages, with a manifest.

The names of the files tell benchmarks/hearing/split.py which part they belong to. None is reported on.
"""

import argparse
import csv
import gzip
import re
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
import soundfile

from partyhost.language.text import fold
from partyhost.sound.hearing.recogniser import RATE, Samples
from partyhost.sound.recordings import read_recording

_PROMPTERS = {"en": "en_US_f_Allison", "fr": "fr_CA_f_June"}
_PACKAGES = (
    "ktuberling-data",
    *(f"asterisk-core-sounds-{code}{kind}" for code in _PROMPTERS for kind in ("", "-g722")),
)
_UNWRITTEN = ("ca", "da", "de", "el", "en", "gl", "lt", "nn", "ru", "sl", "uk", "wa")
_OF_A_LANGUAGE = 45
_LONGEST = 3.2 * RATE


class Recording(NamedTuple):
    name: str
    language: str
    speaker: str
    text: str
    samples: Samples


def _prompts(share: Path, language: str) -> Iterator[Recording]:
    speaker = _PROMPTERS[language]
    listing = share / f"doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz"
    # Only plain words: a digit or a capital may be said in several ways, and brackets describe a beep.
    for name, text in re.findall(
        r"(?m)^([\w/-]+): +(\w[a-zà-ÿ' ,.?!-]+)$", gzip.decompress(listing.read_bytes()).decode()
    ):
        path = share / "asterisk/sounds" / speaker / f"{name}.g722"
        if path.is_file() and not name.startswith("letters/") and not text[0].isdecimal():
            with av.open(path, format="g722") as file:
                samples = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)]) / 32768
            place = f"prompts/{language}/{name.replace('/', '-')}"
            yield Recording(place, language, speaker, text.strip(), samples.astype(np.float32))


def _french_things(sounds: Path) -> Iterator[Recording]:
    files = {
        fold(path.stem.replace("_", " ").replace("-", " ")).replace(" ", ""): path
        for path in sounds.iterdir()
    }
    for playground, texts in tomllib.loads(
        Path(__file__).with_name("ktuberling_fr.toml").read_text("utf-8")
    ).items():
        for text in map(str.strip, texts.split(",")):
            thing = re.sub(r"^(une?|des|du|la) |^de l'", "", text)
            path = files[fold(f"{playground} {thing}").replace(" ", "")]
            yield Recording(f"calls/fr/kt_{path.stem}", "fr", "ktuberling_fr", text, read_recording(path))


def _unwritten(sounds: Path, language: str) -> Iterator[Recording]:
    paths = sorted(path for path in (sounds / language).iterdir() if path.suffix in (".ogg", ".wav", ".opus"))
    for place in np.random.default_rng(0).permutation(len(paths))[:_OF_A_LANGUAGE]:
        path = paths[place]
        yield Recording(
            f"unwritten/{language}/{path.stem}", language, f"ktuberling_{language}", "", read_recording(path)
        )


def _gathered(share: Path) -> Iterator[Recording]:
    sounds = share / "ktuberling/sounds"
    for language in _PROMPTERS:
        yield from _prompts(share, language)
    yield from _french_things(sounds / "fr")
    for language in _UNWRITTEN:
        yield from _unwritten(sounds, language)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    rows = [("path", "set", "language", "speaker", "text")]
    with tempfile.TemporaryDirectory() as unpacked:
        subprocess.run(["apt-get", "download", *_PACKAGES], cwd=unpacked, check=True)
        for package in Path(unpacked).glob("*.deb"):
            subprocess.run(["dpkg", "-x", package, unpacked], check=True)
        for one in _gathered(Path(unpacked, "usr/share")):
            if len(one.samples) < _LONGEST:
                path = folder / f"{one.name}.flac"
                path.parent.mkdir(parents=True, exist_ok=True)
                soundfile.write(path, np.clip(one.samples, -1, 1), RATE)
                rows.append((f"{one.name}.flac", one.name.split("/")[0], one.language, one.speaker, one.text))
    with (folder / "manifest.tsv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t").writerows(rows)


main()
