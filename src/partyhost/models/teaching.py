"""The lessons that ship with the package: small changes that teach a Whisper encoder noisy rooms.

`scripts/train-hearing` makes them. One is added into the makers' weights at conversion, so it costs nothing
to run. It also brings an ending: positions that the decoder is shown in place of the rest of a 30 s window;
and the weights of a speller.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from partyhost.models.catalogue import read_catalogue
from partyhost.models.download import is_as_listed

Lesson = dict[str, NDArray[Any]]

ENDING_FILE = "ending.npy"  # only in the folder of a taught model
SPELLER_FILE = "speller.safetensors"  # the same, except for the first lessons
_LESSONS = Path(__file__).with_name("lessons")


def lesson_for(name: str, weights: Path) -> Lesson:
    """Empty unless these are the very weights that were taught: it would harm any others."""
    lesson = _shipped(name)
    listed = read_catalogue()[name].files if lesson else ()
    return lesson if any(is_as_listed(weights, file) for file in listed if file.name == weights.name) else {}


def taught(name: str, tensor: NDArray[np.float32], lesson: Lesson) -> NDArray[np.float32]:
    if f"{name}.up" in lesson:
        up, down = (lesson[f"{name}.{part}"].astype(np.float32) for part in ("up", "down"))
        return np.asarray(tensor + (up @ down).reshape(tensor.shape), np.float32)
    return np.asarray(tensor + lesson[f"{name}.shift"], np.float32) if f"{name}.shift" in lesson else tensor


def keep_beside(lesson: Lesson, folder: Path) -> None:
    """The parts that cannot be added into the model."""
    speller = {name: part for name, part in lesson.items() if name.startswith("speller.")}
    (folder / SPELLER_FILE).write_bytes(save(speller))  # `save_file` would let no other user read it
    np.save(folder / ENDING_FILE, lesson["ending"])


def is_outdated(name: str, folder: Path) -> bool:
    """Whether this converted model lacks the lesson that ships now. It still works."""
    lesson = _shipped(name)
    try:
        return bool(lesson) and not np.array_equal(np.load(folder / ENDING_FILE), lesson["ending"])
    except (OSError, ValueError, EOFError):
        return True


def _shipped(name: str) -> Lesson:
    path = _LESSONS / f"{name}.safetensors"
    return load_file(path) if path.is_file() else {}
