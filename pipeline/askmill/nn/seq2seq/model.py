"""A pretrained encoder-decoder with the first paper's modules in its encoder."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM
from transformers.modeling_outputs import BaseModelOutput

from askmill.io.tables import Row
from askmill.nn import hub
from askmill.nn.seq2seq.attention import StructuredAttention, build_additive_mask
from askmill.nn.seq2seq.batches import Source, collate_labels, collate_source
from askmill.nn.seq2seq.dropout import replace_dropout
from askmill.nn.seq2seq.families import FAMILIES
from askmill.nn.seq2seq.modules import Modules
from askmill.nn.seq2seq.packing import Packing
from askmill.nn.seq2seq.structure import Localness, MaskedAttention, build_structure
from askmill.nn.seq2seq.vocabulary import Vocabulary, load_backbone_config
from askmill.nn.tensors import IGNORED, SummedCrossEntropy, find_longest


class QuestionModel(nn.Module):
    def __init__(self, backbone: Any, vocabulary: Vocabulary, modules: Modules) -> None:
        super().__init__()
        self.backbone = backbone
        self.vocabulary = vocabulary
        self.added = modules
        self.loss = SummedCrossEntropy()
        self.family = FAMILIES[backbone.config.model_type]
        self.attentions: list[StructuredAttention] = []
        for index, layer in enumerate(getattr(backbone.get_encoder(), self.family.layers)):
            wrapped = StructuredAttention(
                layer.get_submodule(self.family.self_attention), self.family
            )
            if index in modules.localness_layers:
                wrapped.localness = Localness(wrapped.head_size, modules.predicts_centre)
            if index in modules.mask_layers:
                wrapped.masked = MaskedAttention(wrapped.heads, modules.gated)
            layer.set_submodule(self.family.self_attention, wrapped)
            self.attentions.append(wrapped)
        if self.family.repair_backbone:
            self.family.repair_backbone(backbone)

    def collate(self, rows: Sequence[Row]) -> tuple[Tensor, ...]:
        """The arguments of `forward`."""
        labels = collate_labels(rows, self.backbone.config)
        decoder_input_ids = self.backbone.prepare_decoder_input_ids_from_labels(labels)
        return labels, decoder_input_ids, *collate_source(rows, self.backbone.config)

    def encode(self, rows: Sequence[Row]) -> tuple[Tensor, Tensor]:
        """The encoder's states, and ones where they are not padding."""
        source = collate_source(rows, self.backbone.config).to(self.backbone.device)
        return self._run_encoder(source, static_shapes=False)

    def _run_encoder(self, source: Source, static_shapes: bool) -> tuple[Tensor, Tensor]:
        source = source if static_shapes else source.trim_padding()
        structure = build_structure(source, sparse=not static_shapes)
        packing = Packing(None if static_shapes else source.is_token)
        for attention in self.attentions:
            attention.structure, attention.packing = structure, packing
        encoder = self.backbone.get_encoder()
        # Pack after the embedding layer: BART and ProphetNet add absolute position embeddings.
        with getattr(encoder, self.family.layers)[0].register_forward_pre_hook(
            lambda _, inputs: (packing.pack(inputs[0]), *inputs[1:])
        ):
            return packing.unpack(encoder(input_ids=source.input_ids)[0]), source.is_token.long()

    def forward(
        self,
        labels: Tensor,
        decoder_input_ids: Tensor,
        *source: Tensor,
        label_smoothing: float = 0.0,
        static_shapes: bool = False,
    ) -> Tensor:
        """The loss, summed over the target tokens."""
        states, mask = self._run_encoder(Source(*source), static_shapes)
        if self.family.takes_additive_mask:
            # transformers reads a 2D mask back from the device, and drops it if it is all ones.
            mask = build_additive_mask(mask.bool())
        width = labels.shape[1] if static_shapes else find_longest(labels != IGNORED)
        labels = labels[:, :width]

        def select_labelled(tensor: Tensor) -> Tensor:
            return tensor.flatten(0, 1) if static_shapes else tensor[labels != IGNORED]

        # The output layer is the decoder's largest, so it runs on the labelled positions only.
        with self.backbone.lm_head.register_forward_pre_hook(
            lambda _, inputs: select_labelled(inputs[0].movedim(-2, 1))
        ):
            output = self.backbone(
                encoder_outputs=BaseModelOutput(states),
                attention_mask=mask,
                decoder_input_ids=decoder_input_ids[:, :width],
                use_cache=False,
            )
        streams = [output.logits]
        if self.training and output.get("logits_ngram") is not None:
            # Equation 16. Each later stream has the same targets, and sees fewer tokens.
            streams += output.logits_ngram.unbind(1)
        losses = [self.loss(logits, select_labelled(labels), label_smoothing) for logits in streams]
        return torch.stack(losses).mean()

    def extract_backbone(self) -> Any:
        """Return the backbone with its stock attentions. This model can no longer be run."""
        layers = getattr(self.backbone.get_encoder(), self.family.layers)
        for layer, attention in zip(layers, self.attentions, strict=True):
            layer.set_submodule(self.family.self_attention, attention.stock)
        return self.backbone

    def get_compilable_modules(self) -> list[nn.Module]:
        """Not the first layers: their inputs differ, so each would be compiled separately."""
        stacks = self.backbone.get_encoder(), self.backbone.get_decoder()
        layers = [layer for stack in stacks for layer in getattr(stack, self.family.layers)[1:]]
        return [*layers, self.loss]

    def build_parameter_groups(self, rate: float) -> list[dict[str, Any]]:
        """The added modules are not pretrained, so they get a higher learning rate."""
        added: list[nn.Parameter] = []
        adapter: list[nn.Parameter] = []
        pretrained: list[nn.Parameter] = []
        for name, parameter in self.named_parameters():
            if parameter.requires_grad:
                is_added = ".localness." in name or ".masked." in name
                (added if is_added else adapter if ".lora_" in name else pretrained).append(
                    parameter
                )
        return [
            {"params": pretrained, "lr": rate},
            {"params": adapter, "lr": rate, "is_new": True},
            {"params": added, "lr": rate * self.added.rate_factor, "is_new": True},
        ]


def load_backbone(name: str, dropout: float, freeze_embeddings: bool) -> Any:
    config = load_backbone_config(name)
    config.update(dict.fromkeys(FAMILIES[config.model_type].dropout_settings, dropout))
    options = {"config": config, "dtype": torch.float32, "attn_implementation": "eager"}
    backbone = hub.load_from_hub(AutoModelForSeq2SeqLM, name, hub.WEIGHTS, **options)
    backbone.get_input_embeddings().requires_grad_(not freeze_embeddings)
    replace_dropout(backbone)
    return backbone


def get_encoder_depth(backbone: Any) -> int:
    return len(getattr(backbone.get_encoder(), FAMILIES[backbone.config.model_type].layers))
