"""The speller in PyTorch. It costs a hundredth of the encoder, so it goes over what that heard many times."""

from collections import deque
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from partyhost.sound.hearing.whisper.proposals import sound_key
from partyhost.sound.hearing.whisper.speller import ALPHABET, LAYERS, POSITIONS, REACH, numbered
from training.encoder.speech import Take

_WIDTH = 160
_DROPPED = 0.2
_REMEMBERED = 6000  # examples; older ones came from a poorer encoder
_BATCH = 12

Example = tuple[Tensor, Take]  # what the encoder made of it


class Speller:
    def __init__(self, width: int, chance: np.random.Generator) -> None:
        shapes = {
            "first": (POSITIONS * width, _WIDTH),
            **dict.fromkeys(LAYERS, (REACH * _WIDTH, _WIDTH)),
            "last": (_WIDTH, len(ALPHABET)),
        }
        self._layers = torch.nn.ModuleDict({name: torch.nn.Linear(*shape) for name, shape in shapes.items()})
        self._optimiser = torch.optim.AdamW(self._layers.parameters(), weight_decay=0.1, fused=True)
        self._memory: deque[Example] = deque(maxlen=_REMEMBERED)
        self._chance = chance

    def weights(self) -> dict[str, Tensor]:
        """Under their names in a lesson. They share their numbers with the layers."""
        return self._layers.state_dict(prefix="speller.")

    def remember(self, examples: Sequence[Example]) -> None:
        self._memory.extend((encoded.detach().half(), take) for encoded, take in examples if take.text)

    def rehearse(self, steps: int, rate: float) -> None:
        self._optimiser.param_groups[0]["lr"] = rate
        places = self._chance.integers(len(self._memory), size=steps * _BATCH)
        by_length = np.array(sorted(places, key=lambda place: len(self._memory[place][0])))
        for batch in self._chance.permutation(by_length.reshape(steps, _BATCH)):
            self._optimiser.zero_grad()
            self.loss([self._memory[place] for place in batch]).backward()
            torch.nn.utils.clip_grad_norm_(self._layers.parameters(), 1)
            self._optimiser.step()

    def loss(self, examples: Sequence[Example]) -> Tensor:
        rows = [numbered(sound_key(take.text, take.language)) for _, take in examples]
        spelt = self._spell(pad_sequence([encoded.float() for encoded, _ in examples], batch_first=True))
        return functional.ctc_loss(
            spelt.transpose(0, 1),
            torch.tensor([sound for row in rows for sound in row]),
            [len(encoded) // POSITIONS for encoded, _ in examples],
            [len(row) for row in rows],
            reduction="sum",
            zero_infinity=True,
        )

    def _spell(self, encoded: Tensor) -> Tensor:
        """As the package's `spell` does, with dropout."""
        frames = encoded.shape[1] // POSITIONS
        state = encoded[:, : frames * POSITIONS].reshape(len(encoded), frames, -1)
        state = self._layers["first"](functional.dropout(state, _DROPPED)).relu()
        for name in LAYERS:
            padded = functional.pad(functional.dropout(state, _DROPPED), (0, 0, REACH // 2, REACH // 2))
            around = torch.cat([padded[:, shift : shift + frames] for shift in range(REACH)], dim=2)
            state = state + self._layers[name](around).relu()
        return self._layers["last"](state).log_softmax(dim=2)
