"""Folders of recordings, listed in manifest*.tsv (columns: path, set, language, speaker, text)."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TypeVar

from partyhost.errors import InputError
from partyhost.sound.hearing.recogniser import Samples
from partyhost.sound.recordings import read_recording
from simulation.mixing import seed

_Choice = TypeVar("_Choice")
_COLUMNS = {"path", "set", "language", "text"}


@dataclass(frozen=True, slots=True)
class Clip:
    path: Path
    name: str  # as in the manifest
    set: str
    language: str
    speaker: str  # empty where the source does not say
    text: str

    def read(self) -> Samples:
        return read_recording(self.path)


class Corpus:
    def __init__(self, *folders: Path) -> None:
        manifests = (sorted(folder.glob("manifest*.tsv")) or [folder / "manifest.tsv"] for folder in folders)
        self._clips = [clip for manifest in chain(*manifests) for clip in _listed(manifest)]

    def __iter__(self) -> Iterator[Clip]:
        """In an order that looks random, so that the first few are a fair sample."""
        return iter(sorted(self._clips, key=_shuffled))


def pick(choices: Sequence[_Choice], key: str) -> _Choice:
    return choices[seed("pick", key) % len(choices)]


def _shuffled(clip: Clip) -> int:
    return seed(clip.name)


def _listed(manifest: Path) -> list[Clip]:
    try:
        with manifest.open(encoding="utf-8-sig", newline="") as file:
            rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
            if missing := _COLUMNS - set(rows.fieldnames or ()):
                raise InputError(f"{manifest} lacks the columns {', '.join(sorted(missing))}.")
            return [
                Clip(
                    manifest.parent / row["path"],
                    row["path"],
                    row["set"],
                    row["language"],
                    row.get("speaker", ""),
                    row["text"],
                )
                for row in rows
            ]
    except (OSError, UnicodeError) as error:
        raise InputError(f"{manifest} cannot be read ({error}). Name a folder that has one.") from error
