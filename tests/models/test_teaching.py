"""Lessons are merged only into the weights that they were made for, and a model without one stays usable."""

import hashlib
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from partyhost.models import teaching
from partyhost.models.catalogue import Model, SourceFile

LESSON = {
    "conv.weight.up": np.array([[1], [2]], np.float16),
    "conv.weight.down": np.array([[1, 0, 0, 3]], np.float16),
    "conv.bias.shift": np.array([0.5, -1], np.float16),
    "ending": np.ones((3, 2), np.float16),
}


@pytest.fixture
def weights(tmp_path, monkeypatch):
    save_file(LESSON, tmp_path / "pupil.safetensors")
    path = tmp_path / "model.safetensors"
    path.write_bytes(b"makers")
    listed = SourceFile(path.name, "", size=6, sha256=hashlib.sha256(b"makers").hexdigest())
    monkeypatch.setattr(teaching, "_LESSONS", tmp_path)
    monkeypatch.setattr(
        teaching, "read_catalogue", lambda: {"pupil": Model("pupil", "whisper", (), (listed,))}
    )
    return path


def test_a_lesson_adds_to_the_tensors_that_it_names():
    zeros = np.zeros((2, 2, 2), np.float32)
    assert teaching.taught("conv.weight", zeros, LESSON).tolist() == [[[1, 0], [0, 3]], [[2, 0], [0, 6]]]
    assert teaching.taught("conv.bias", np.ones(2, np.float32), LESSON).tolist() == [1.5, 0]
    assert teaching.taught("other.weight", zeros, LESSON) is zeros


def test_other_weights_under_the_same_name_are_not_taught(weights):
    assert teaching.lesson_for("pupil", weights).keys() == LESSON.keys()
    assert not teaching.lesson_for("stranger", weights)
    weights.write_bytes(b"theirs")
    assert not teaching.lesson_for("pupil", weights)


def test_a_model_is_outdated_until_it_has_the_lesson_of_today(weights, tmp_path):
    assert teaching.is_outdated("pupil", tmp_path) and not teaching.is_outdated("stranger", tmp_path)
    np.save(tmp_path / teaching.ENDING_FILE, LESSON["ending"] * 2)
    assert teaching.is_outdated("pupil", tmp_path)
    np.save(tmp_path / teaching.ENDING_FILE, LESSON["ending"])
    assert not teaching.is_outdated("pupil", tmp_path)


@pytest.mark.parametrize("name", ["whisper-base", "whisper-tiny"])
def test_a_small_lesson_ships_for_each_usual_model(name):
    assert 0 < (Path(teaching.__file__).with_name("lessons") / f"{name}.safetensors").stat().st_size < 5e6


def test_the_speller_is_kept_where_whoever_reads_the_model_can_read_it(tmp_path):
    teaching.keep_beside({**LESSON, "speller.last.bias": np.ones(2, np.float16)}, tmp_path)
    speller, ending = tmp_path / teaching.SPELLER_FILE, tmp_path / teaching.ENDING_FILE
    assert list(load_file(speller)) == ["speller.last.bias"]
    assert speller.stat().st_mode == ending.stat().st_mode
