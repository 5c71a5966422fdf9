"""Whisper's arithmetic in PyTorch, for a window of any length, with a low-rank change to the encoder."""

import json
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

_RANK = 32
_CHANGED = ("conv1", "conv2", "q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2")

# Products in 16 bits are three times as fast where the processor has them, and far slower where it has not.
_PRODUCTS = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32

Weights = Mapping[str, Tensor]


class Whisper:
    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_text("utf-8"))
        self._layers, self._heads = config["encoder_layers"], config["encoder_attention_heads"]
        self.width: int = config["d_model"]
        stored = load_file(folder / "model.safetensors")
        self._weights = {name.removeprefix("model."): tensor.float() for name, tensor in stored.items()}
        self._matrices = {name: one.to(_PRODUCTS) for name, one in self._weights.items() if one.ndim == 2}

    def no_change(self) -> dict[str, Tensor]:
        """What is learnt: `up @ down` is added to a matrix, and a `shift` to a vector."""
        change = {}
        for name, weight in self._weights.items():
            if not name.startswith("encoder."):
                continue
            if weight.ndim == 1:
                change[f"{name}.shift"] = torch.zeros_like(weight)
            elif name.split(".")[-2] in _CHANGED:
                inputs = weight[0].numel()
                change[f"{name}.up"] = torch.zeros(len(weight), _RANK)
                change[f"{name}.down"] = torch.randn(_RANK, inputs) / (3 * inputs) ** 0.5
        return change

    def encode(self, mels: Tensor, change: Weights) -> Tensor:
        state = mels
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            weight = self._weights[f"{name}.weight"]
            if change:
                weight = weight + (change[f"{name}.weight.up"] @ change[f"{name}.weight.down"]).view_as(
                    weight
                )
            parts = (one.to(_PRODUCTS) for one in (state, weight, self._vector(f"{name}.bias", change)))
            state = functional.gelu(functional.conv1d(*parts, stride=stride, padding=1))
        state = state.transpose(1, 2) + self._weights["encoder.embed_positions.weight"][: state.shape[2]]
        for layer in range(self._layers):
            name = f"encoder.layers.{layer}"
            state = state + self._attend(f"{name}.self_attn", state, None, change)
            state = state + self._feed(name, state, change)
        return self._norm("encoder.layer_norm", state, change)

    def decode(self, memory: Tensor, tokens: Tensor) -> Tensor:
        memory = memory.to(_PRODUCTS)
        state = self._weights["decoder.embed_tokens.weight"][tokens]
        state = state + self._weights["decoder.embed_positions.weight"][: tokens.shape[1]]
        for layer in range(self._layers):
            name = f"decoder.layers.{layer}"
            state = state + self._attend(f"{name}.self_attn", state, None, {})
            state = state + self._attend(f"{name}.encoder_attn", state, memory, {})
            state = state + self._feed(name, state, {})
        return self._norm("decoder.layer_norm", state, {})

    def logits(self, state: Tensor) -> Tensor:
        return functional.linear(state.to(_PRODUCTS), self._matrices["decoder.embed_tokens.weight"]).float()

    def _attend(self, name: str, state: Tensor, memory: Tensor | None, change: Weights) -> Tensor:
        state = self._norm(f"{name}_layer_norm", state, change).to(_PRODUCTS)
        source = state if memory is None else memory
        query, key, value = (
            self._linear(f"{name}.{part}_proj", one, change).unflatten(2, (self._heads, -1)).transpose(1, 2)
            for part, one in (("q", state), ("k", source), ("v", source))
        )
        # Written out: on a processor, PyTorch's own attention is slow to differentiate.
        scores = (query * query.shape[3] ** -0.5) @ key.transpose(2, 3)
        if name.startswith("decoder") and memory is None:
            scores = scores + torch.full_like(scores, -torch.inf).triu(1)
        mixed = scores.softmax(dim=3) @ value
        return self._linear(f"{name}.out_proj", mixed.transpose(1, 2).flatten(2), change)

    def _feed(self, name: str, state: Tensor, change: Weights) -> Tensor:
        state = self._norm(f"{name}.final_layer_norm", state, change).to(_PRODUCTS)
        wide = self._linear(f"{name}.fc1", state, change)
        return self._linear(f"{name}.fc2", functional.gelu(wide), change)

    def _linear(self, name: str, state: Tensor, change: Weights) -> Tensor:
        weight = self._matrices[f"{name}.weight"]
        bias = None if name.endswith("k_proj") else self._vector(f"{name}.bias", change).to(_PRODUCTS)
        result = functional.linear(state, weight, bias)
        if change:
            down, up = (change[f"{name}.weight.{part}"].to(_PRODUCTS) for part in ("down", "up"))
            result = torch.addmm(result.flatten(0, 1), (state @ down.T).flatten(0, 1), up.T).view_as(result)
        return result

    def _norm(self, name: str, state: Tensor, change: Weights) -> Tensor:
        scale, bias = (self._vector(f"{name}.{part}", change) for part in ("weight", "bias"))
        return functional.layer_norm(state, scale.shape, scale, bias)

    def _vector(self, name: str, change: Weights) -> Tensor:
        return self._weights[name] + change[f"{name}.shift"] if change else self._weights[name]
