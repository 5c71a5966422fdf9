"""Turns the makers' Whisper weights into an int8 CTranslate2 model, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import SafetensorError, safe_open

from partyhost.errors import ModelError
from partyhost.models.teaching import Lesson, keep_beside, taught

SOURCE_FILES = ("model.safetensors", "config.json", "generation_config.json", "tokenizer.json")


def convert(source: Path, target: Path, lesson: Lesson) -> None:
    """Read SOURCE_FILES; write model.bin, config.json, vocabulary.json, tokenizer.json, and a lesson's."""
    try:
        spec = _specification(source, lesson)
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        raise ModelError(
            f"The Whisper files in {source} cannot be read ({error}). Run `partyhost models fetch` again."
        ) from error
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    if lesson:
        keep_beside(lesson, target)
    if source != target:
        shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _specification(source: Path, lesson: Lesson) -> Any:
    config, generation, tokenizer = (
        json.loads((source / name).read_text(encoding="utf-8")) for name in SOURCE_FILES[1:]
    )
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    with safe_open(source / "model.safetensors", framework="numpy") as file:
        weights = _Weights(file, lesson)
        weights.fill_encoder(spec.encoder)
        weights.fill_decoder(spec.decoder)
    spec.register_vocabulary(_vocabulary(tokenizer, config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation["alignment_heads"]
    return spec


def _vocabulary(tokenizer: dict[str, Any], size: int) -> list[str]:
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    by_id.update({token["id"]: token["content"] for token in tokenizer["added_tokens"]})
    tokens = [by_id[number] for number in range(len(by_id))]
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]


class _Weights:
    def __init__(self, file: Any, lesson: Lesson) -> None:
        self._file, self._lesson = file, lesson

    def fill_encoder(self, spec: Any) -> None:
        for name in ("conv1", "conv2"):
            self._linear(getattr(spec, name), f"encoder.{name}")
        self._stack(spec, "encoder")

    def fill_decoder(self, spec: Any) -> None:
        spec.embeddings.weight = spec.projection.weight = self._tensor("decoder.embed_tokens.weight")
        self._stack(spec, "decoder")
        for index, layer in enumerate(spec.layer):
            name = f"decoder.layers.{index}.encoder_attn"
            query, keys_and_values, out = layer.attention.linear
            self._linear(query, f"{name}.q_proj")
            self._linear(keys_and_values, f"{name}.k_proj", f"{name}.v_proj")
            self._linear(out, f"{name}.out_proj")
            self._norm(layer.attention.layer_norm, f"{name}_layer_norm")

    def _stack(self, spec: Any, side: str) -> None:
        spec.position_encodings.encodings = self._tensor(f"{side}.embed_positions.weight")
        self._norm(spec.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(spec.layer):
            name = f"{side}.layers.{index}"
            fused, out = layer.self_attention.linear
            self._linear(fused, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
            self._linear(out, f"{name}.self_attn.out_proj")
            self._norm(layer.self_attention.layer_norm, f"{name}.self_attn_layer_norm")
            self._linear(layer.ffn.linear_0, f"{name}.fc1")
            self._linear(layer.ffn.linear_1, f"{name}.fc2")
            self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")

    def _linear(self, spec: Any, *names: str) -> None:
        weights = [self._tensor(f"{name}.weight") for name in names]
        biases = [
            # Whisper's key projections have no bias.
            np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self._tensor(f"{name}.bias")
            for name, weight in zip(names, weights, strict=True)
        ]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _tensor(self, name: str) -> Any:
        makers = self._file.get_tensor(f"model.{name}").astype(np.float32, copy=False)
        return taught(name, makers, self._lesson)
