"""The second paper's encoder-decoder (section 3). With no contexts it is Serban et al.'s."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from askmill.config.params import Network
from askmill.io.tables import Row
from askmill.nn.tensors import IGNORED, SummedCrossEntropy, find_longest, pad_sequences

PAD_ID, START_ID, END_ID, UNKNOWN_ID = range(4)
GLOVE_STD = 0.4


class Memory(NamedTuple):
    """The items that one attention module attends to."""

    values: Tensor  # [batch, items, size]
    keys: Tensor  # the values through U_a, which is the same at every step
    padding: Tensor  # [batch, items]: minus infinity where there is no item

    def select_rows(self, rows: Tensor | slice) -> "Memory":
        return Memory(*(part[rows] for part in self))


class AdditiveAttention(nn.Module):
    """Equations 9 to 12."""

    def __init__(self, state_size: int, value_size: int) -> None:
        super().__init__()
        self.state = nn.Linear(state_size, value_size, bias=False)
        self.key = nn.Linear(value_size, value_size)
        self.score = nn.Linear(value_size, 1, bias=False)

    def build_memory(self, values: Tensor, is_item: Tensor) -> Memory:
        return Memory(values, self.key(values), torch.where(is_item, 0.0, -torch.inf))

    def forward(self, state: Tensor, memory: Memory) -> Tensor:
        scores = self.score((self.state(state)[:, None] + memory.keys).tanh())[..., 0]
        weights: Tensor = (scores + memory.padding).softmax(1)
        return (weights[..., None] * memory.values).sum(1)


class ContextNetwork(nn.Module):
    """A row has `fact` (three frozen TransE vectors), `contexts` (token ids) and `labels`."""

    def __init__(
        self,
        sizes: Network,
        token_count: int,
        fact_size: int,
        context_count: int,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.words = nn.Embedding(token_count, sizes.word_size)  # shared by encoders and decoder
        nn.init.normal_(self.words.weight, std=GLOVE_STD)
        self.encoders = nn.ModuleList(
            nn.GRU(sizes.word_size, sizes.context_size, batch_first=True)
            for _ in range(context_count)
        )
        attended = [fact_size, sizes.context_size] if context_count else [fact_size]
        self.attentions: Any = nn.ModuleList(
            AdditiveAttention(sizes.decoder_size, size) for size in attended
        )
        self.first_state = nn.Linear(
            3 * fact_size + context_count * sizes.context_size, sizes.decoder_size
        )
        self.cell = nn.GRUCell(sizes.word_size + sum(attended), sizes.decoder_size)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(sizes.decoder_size, token_count)
        self.loss = SummedCrossEntropy()

    def collate_inputs(self, rows: list[Row]) -> tuple[Tensor, ...]:
        """Return the facts' vectors, then each context's tokens."""
        contexts = zip(*(row["contexts"] for row in rows), strict=True)
        facts = torch.stack([row["fact"] for row in rows])
        return facts, *(pad_sequences(tokens, PAD_ID) for tokens in contexts)

    def collate(self, rows: list[Row]) -> tuple[Tensor, ...]:
        """Return the arguments of `forward`."""
        # Longest first, so that the rows still running at each step are a prefix of the batch.
        rows = sorted(rows, key=lambda row: -len(row["labels"]))
        return pad_sequences([row["labels"] for row in rows], IGNORED), *self.collate_inputs(rows)

    def encode(
        self, facts: Tensor, *contexts: Tensor, static_shapes: bool = False
    ) -> tuple[Tensor, list[Memory]]:
        """Return the decoder's initial state and each attention's memory (equations 2 to 4)."""
        facts = self.dropout(facts)
        memories = [self.attentions[0].build_memory(facts, facts.new_ones(len(facts), 3).bool())]
        summaries = [facts.flatten(1)]
        if not static_shapes:
            contexts = tuple(tokens[:, : find_longest(tokens != PAD_ID)] for tokens in contexts)
        if self.encoders:
            states, are_tokens, final_states = zip(*self._encode_contexts(contexts), strict=True)
            memories.append(
                self.attentions[1].build_memory(torch.cat(states, 1), torch.cat(are_tokens, 1))
            )
            summaries += final_states
        return self.first_state(torch.cat(summaries, 1)).tanh(), memories

    def _encode_contexts(self, contexts: tuple[Tensor, ...]) -> Iterator[tuple[Tensor, ...]]:
        for encoder, tokens in zip(self.encoders, contexts, strict=True):
            # Under autocast cuDNN runs a GRU in fp16, whose gradients underflow.
            with torch.autocast("cuda", enabled=False):
                states, _ = encoder(self.dropout(self.words(tokens)))
            is_token = tokens != PAD_ID
            last_indices = (is_token.sum(1) - 1).clamp(min=0)
            yield states, is_token, states.take_along_dim(last_indices[:, None, None], 1)[:, 0]

    def advance_state(self, embedded: Tensor, state: Tensor, memories: list[Memory]) -> Tensor:
        """Equations 5 to 8."""
        attended = [
            attend(state, memory) for attend, memory in zip(self.attentions, memories, strict=True)
        ]
        next_state: Tensor = self.cell(torch.cat([embedded, *attended], 1), state.float())
        return next_state

    def forward(
        self,
        labels: Tensor,
        *inputs: Tensor,
        label_smoothing: float = 0.0,
        static_shapes: bool = False,
    ) -> Tensor:
        """Return the loss, summed over the target tokens."""
        state, memories = self.encode(*inputs, static_shapes=static_shapes)
        labels = labels.T if static_shapes else labels.T[: find_longest(labels != IGNORED)]
        previous = torch.cat([torch.full_like(labels[:1], START_ID), labels[:-1].clamp(min=0)])
        is_label, states = labels != IGNORED, []
        row_counts = [len(state)] * len(labels) if static_shapes else is_label.sum(1).tolist()
        for embedded, row_count in zip(self.dropout(self.words(previous)), row_counts, strict=True):
            memories = [memory.select_rows(slice(row_count)) for memory in memories]
            state = self.advance_state(embedded[:row_count], state[:row_count], memories)
            states.append(state)
        logits = self.output(self.dropout(torch.cat(states)))
        targets = labels.flatten() if static_shapes else labels[is_label]
        loss: Tensor = self.loss(logits, targets, label_smoothing)
        return loss

    def get_compilable_modules(self) -> list[nn.Module]:
        return []

    def build_parameter_groups(self, rate: float) -> list[dict[str, Any]]:
        return [{"params": list(self.parameters()), "lr": rate}]


class NetworkDecoder:
    """Steps the network for beam search. `forbidden` is [rows, tokens], true where not allowed."""

    def __init__(self, network: ContextNetwork, rows: list[Row], forbidden: Tensor) -> None:
        self._network, self._forbidden = network, forbidden
        inputs = (tensor.to(forbidden.device) for tensor in network.collate_inputs(rows))
        self._state, self._memories = network.encode(*inputs)
        self._rows = torch.arange(len(rows), device=forbidden.device)

    def step(self, tokens: Tensor) -> Tensor:
        network = self._network
        self._state = network.advance_state(network.words(tokens), self._state, self._memories)
        logits: Tensor = network.output(self._state)
        return logits.masked_fill_(self._forbidden[self._rows], -torch.inf)

    def select(self, beams: Tensor, rows: Tensor | None) -> None:
        self._state, self._rows = self._state[beams], self._rows[beams]
        self._memories = [memory.select_rows(beams) for memory in self._memories]
