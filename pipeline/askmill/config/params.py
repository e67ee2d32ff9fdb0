"""The schema of params.yaml. Only keys that a released params file lacks have a default.

docs/params.md is generated from the docstrings, which no fingerprint includes.
"""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    StringConstraints,
    ValidationError,
    model_validator,
)
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from askmill.errors import AskmillError
from askmill.io.files import read_text

Item = TypeVar("Item")


def _reject_duplicates(items: list[Item]) -> list[Item]:
    if len(set(items)) < len(items):
        raise ValueError("an item is listed twice")
    return items


def _reject_shared_names(outside: dict[str, Path], names: list[str], key: str) -> None:
    if shared_names := [name for name in names if name in outside]:
        raise ValueError(f"{shared_names[0]!r} is a name in both outside and {key}")


Distinct = Annotated[list[Item], AfterValidator(_reject_duplicates)]
NonEmpty = Annotated[Distinct[Item], Field(min_length=1)]
Fraction = Annotated[float, Field(ge=0, lt=1)]
LaxPath = Annotated[Path, Field(strict=False)]
SystemName = Annotated[str, StringConstraints(pattern=r"^\w[\w.+-]{0,39}$")]

SquadColumn = Literal["context", "question", "answer", "answer_start", "id", "title"]
KbColumn = Literal["subject", "predicate", "object", "question"]
Prompt = Literal["cloze", "plain"]
Relations = Literal["all", "core", "nominal"]
Variant = Literal["base", "localness", "mask", "both", "predicted_centre"]
Setup = Literal["predicate", "subject_type", "object_type"]

PROMPTED = "prompted"  # the one built-in system that both tracks have


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class ParserParams(Section):
    backend: Literal["spacy", "stanza"]
    """Both give Universal Dependencies."""
    model: str
    """spaCy: a model's name or directory. `askmill prepare` installs a missing one. Stanza: a
    language code for its hub, or a language's directory next to a `resources.json`, such as
    `stanza_resources/en`."""


class Download(Section):
    url: str
    """The file to fetch."""
    mirrors: list[str] = []
    """URLs to try if `url` fails."""
    sha256: Annotated[str, StringConstraints(pattern="^[0-9a-fA-F]{64}$", to_lower=True)] | None
    """Verified if set. With `null`, the file's checksum is recorded in the stage's metrics."""
    megabytes: PositiveFloat | None
    """Only for the estimate that `make repro` prints first."""
    folder: LaxPath
    """The output directory."""
    unpack: bool
    """Whether to extract the archive into `folder`."""


class Training(Section):
    epochs: PositiveFloat
    """May be a fraction."""
    batch_size: PositiveInt
    """Rows in one forward pass, over all processes."""
    accumulation: PositiveInt
    """A step sees `batch_size` times this many rows, however many processes share it."""
    optimizer: Literal["scaled_adamw", "adamw", "rmsprop"]
    """`scaled_adamw` multiplies the rate of each pretrained tensor by its root mean square, rounded
    to a power of √2, so its rates are near 0.003."""
    rate: PositiveFloat
    """The peak learning rate."""
    schedule: Literal["linear", "inverse_sqrt", "staircase"]
    """The decay after the warm-up. `linear` ends at zero, and `staircase` multiplies by 0.97 every
    200 steps."""
    warmup_steps: NonNegativeInt
    """The length of the linear warm-up."""
    weight_decay: Fraction
    """The optimizer's weight decay."""
    clip_norm: PositiveFloat
    """The largest gradient norm."""
    label_smoothing: Fraction
    """The share of each target's probability that is spread over all tokens."""
    dropout: Fraction
    """Replaces every dropout rate of the backbone."""
    validations_per_epoch: PositiveInt
    """How often the dev loss is computed."""
    patience: PositiveInt
    """Training stops after this many validations without a lower dev loss. The weights with the
    lowest are kept."""


class Decoding(Section):
    beams: PositiveInt
    """One beam is greedy."""
    max_tokens: PositiveInt
    """The longest question."""
    length_penalty: float
    """A finished question's log-probability is divided by its length to this power."""
    no_repeat_ngram: NonNegativeInt
    """Forbid a repeat of this many tokens; 0 allows any."""
    mode: Literal["exact", "fast"] = "exact"
    """`fast` decodes a T5 on an x86 processor [in int8](architecture.md#decoding-on-a-cpu), with
    only common tokens and those of the input. Other models and devices are always `exact`."""


class Prompted(Section):
    model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    """The causal language model of the system `prompted`, by hub name or directory."""
    shots: NonNegativeInt = 4
    """How many training examples the prompt shows; 0 is zero-shot."""
    max_tokens: PositiveInt = 40
    """The longest question."""


class SquadInput(Section):
    dir: LaxPath
    """The directory of the [input files](data.md)."""
    train: Distinct[str]
    """Files in `dir`. With none, the track is off."""
    dev: Distinct[str]
    """Files in `dir`."""
    test: Distinct[str]
    """Files in `dir`."""
    columns: dict[SquadColumn, str] = {}
    """Askmill's column name, and the name in your files, such as `{context: Review}`. See
    [Data](data.md#spreadsheets)."""


class SquadSplit(Section):
    scheme: Literal["files", "du", "zhao"]
    """`files`: as listed. `du`: the articles in `du_test_titles` leave train and become test.
    `zhao`: the same with dev and test swapped."""
    du_test_titles: str
    """A file in `input.dir`, with one title a line."""
    carved_share: Annotated[float, Field(gt=0, lt=0.5)]
    """With `files`, an empty dev or test takes this share of train, in whole articles (whole
    passages if there are too few titles)."""
    seed: NonNegativeInt
    """For that random choice."""


class Structure(Section):
    localness_layers: NonEmpty[NonNegativeInt] | Literal["all"]
    """Encoder layers, from 0."""
    mask_layers: NonEmpty[NonNegativeInt] | Literal["all"]
    """Encoder layers, from 0."""
    mask_sum: Literal["gated", "plain"]
    """`plain` is the paper's; see [architecture](architecture.md#departures-from-the-papers)."""
    rate_factor: PositiveFloat
    """The added modules' learning rate, as a multiple of `training.rate`."""


class Squad(Section):
    input: SquadInput
    split: SquadSplit
    relations: Relations
    """The mask's edges. `core`: `nsubj`, `csubj`, `obj`, `iobj`, `xcomp` and their subtypes.
    `nominal`: `nsubj`, `obj`, `iobj`. `all`: the whole key sentence sees itself."""
    backbone: str
    """A T5, mT5, BART or ProphetNet, by hub name or directory."""
    prompt: Prompt
    """`cloze`: `question: BLANK answer: … context: …`, with the backbone's mask token as the blank.
    `plain`: the paper's `answer [SEP] passage`."""
    max_tokens: Annotated[int, Field(ge=16)]
    """The longest input. A window keeps the answer first, then its key sentence, then what is
    around it."""
    context_tokens: NonNegativeInt | None
    """Tokens kept on each side of the key sentence. `null` keeps all that fit, as the paper
    does."""
    max_question_tokens: Annotated[int, Field(ge=4)]
    """Longer questions are truncated for training, never for scoring."""
    variants: Distinct[SystemName]
    """`base`, `localness`, `mask`, `both`, `predicted_centre` (localness around a predicted
    position), [`prompted`](systems.md#a-prompted-language-model), or [your
    own](systems.md#your-own-system)."""
    seeds: NonEmpty[NonNegativeInt]
    """One model a seed and variant. Scores are their mean and deviation."""
    structure: Structure
    freeze_embeddings: bool
    """Leave the token embeddings, and an output layer tied to them, untrained."""
    adapter_rank: PositiveInt | None = None
    """Train only a low-rank adapter (LoRA) of this rank on each linear layer. `null` trains every
    weight."""
    training: Training
    decoding: Decoding
    score_on: NonEmpty[Literal["dev", "test"]]
    """The splits to decode and score. Use `[dev]` while choosing settings."""
    answering_model: str | None
    """An extractive model for the [answerability score](scoring.md#answerability)."""
    bertscore_model: str | None = None
    """An encoder for [BERTScore](scoring.md#bertscore), such as `distilbert-base-uncased`."""
    prompted: Prompted = Prompted()
    outside: dict[SystemName, LaxPath] = {}
    """[Other systems](scoring.md#other-systems): each name, and its file of `id` and `prediction`,
    relative to the project's root."""

    @property
    def is_on(self) -> bool:
        return bool(self.input.train)

    @model_validator(mode="after")
    def _check_track_is_consistent(self) -> Self:
        if not self.is_on and (self.variants or self.input.dev or self.input.test):
            raise ValueError("input.train is empty, so variants, dev and test must be [] too")
        return self

    @model_validator(mode="after")
    def _check_outside_names(self) -> Self:
        _reject_shared_names(self.outside, self.variants, "variants")
        return self


class KbInput(Section):
    dir: LaxPath
    """The directory of the [input files](data.md)."""
    questions: Distinct[str]
    """Files in `dir`. With no questions and no facts, the track is off."""
    facts: Distinct[str]
    """Files in `dir`."""
    entities: Distinct[str]
    """Files in `dir`, with names and types."""
    columns: dict[KbColumn, str] = {}
    """As `squad.input.columns`."""


class Patterns(Section):
    sentences_per_predicate: PositiveInt
    """How many of each predicate's aligned sentences are parsed. Sentences whose mentions are near
    each other go first."""
    seed: NonNegativeInt
    """For that sample."""


class Contexts(Section):
    rule: Literal["distinctive", "frequent"]
    """`frequent`: the paper's most frequent pattern. `distinctive`: a [well-formed
    pattern](architecture.md#choosing-a-context) that distinguishes this predicate from others."""
    min_support: PositiveInt
    """Facts that a pattern needs. With no eligible pattern, the context is the predicate's
    label."""


class Folds(Section):
    count: PositiveInt
    """How many folds are made. Each is 70/10/20 by groups, and within three points of that by rows.
    Where the groups' sizes are too skewed for both, it is 70/10/20 by rows only."""
    min_group_rows: PositiveInt
    """Smaller groups are left out."""
    seed: NonNegativeInt
    """For the assignment of groups to splits."""


class TransE(Section):
    dimension: PositiveInt
    """The size of each vector."""
    epochs: PositiveInt
    """Passes over the facts."""
    batch_size: PositiveInt
    """Facts in one step."""
    rate: PositiveFloat
    """Adagrad's learning rate."""
    margin: PositiveFloat
    """Of the ranking loss."""
    held_out_facts: NonNegativeInt
    """Up to this many facts, and at most a tenth, are left out for filtered hits@10."""
    seed: NonNegativeInt
    """For the initial vectors, the held-out facts and the negative samples."""


class Network(Section):
    vocabulary_size: PositiveInt
    """The most tokens that the network knows."""
    word_size: PositiveInt
    """The size of a word embedding."""
    context_size: PositiveInt
    """The state size of each context's GRU."""
    decoder_size: PositiveInt
    """The state size of the decoder."""


class WordVectors(Section):
    dir: LaxPath
    """The directory of `file`."""
    file: str | None
    """GloVe, as text or zip. With this and `spacy_model` both `null`, the vectors start at
    random."""
    spacy_model: str | None
    """Such as `en_core_web_md`, which needs `network.word_size: 300`."""

    def list_files(self) -> list[Path]:
        return [self.dir / self.file] if self.file else []

    @model_validator(mode="after")
    def _check_single_source(self) -> Self:
        if self.file and self.spacy_model:
            raise ValueError("set file or spacy_model, not both")
        return self


class Pretrained(Section):
    backbone: str
    """The backbone of the pretrained systems, by hub name or directory."""
    rows_per_predicate: PositiveInt
    """How many training questions of each predicate they see."""
    training: Training
    decoding: Decoding


class Kb(Section):
    input: KbInput
    wikipedia: LaxPath
    """A MediaWiki XML dump, or a directory of `.txt` files."""
    patterns: Patterns
    contexts: Contexts
    setups: NonEmpty[Setup]
    """What dev and test hold out. Type setups use only rows whose type is known."""
    folds: Folds
    trained_folds: NonEmpty[NonNegativeInt]
    """The folds that are trained and scored, from 0."""
    systems: Distinct[SystemName]
    """Names from the table below, or [your own](systems.md#your-own-system)."""
    seed: NonNegativeInt
    """For the networks, SELECT's draws, LSA, the shots of `prompted`, and your own systems."""
    transe: TransE
    network: Network
    word_vectors: WordVectors
    training: Training
    decoding: Decoding
    pretrained: Pretrained
    score_on: NonEmpty[Literal["dev", "test"]]
    """The splits to decode and score."""
    bertscore_model: str | None = None
    """As `squad.bertscore_model`."""
    prompted: Prompted = Prompted()
    outside: dict[SystemName, LaxPath] = {}
    """As `squad.outside`."""

    @property
    def is_on(self) -> bool:
        return bool(self.input.questions or self.input.facts)

    @model_validator(mode="after")
    def _check_trained_folds(self) -> Self:
        if max(self.trained_folds) >= self.folds.count:
            raise ValueError(f"trained_folds count from 0, and folds.count is {self.folds.count}")
        return self

    @model_validator(mode="after")
    def _check_systems_have_questions(self) -> Self:
        if self.systems and not self.input.questions:
            raise ValueError("input.questions is empty, so systems must be [] too")
        return self

    @model_validator(mode="after")
    def _check_outside_names(self) -> Self:
        _reject_shared_names(self.outside, self.systems, "systems")
        return self


class Params(Section):
    parser: ParserParams
    downloads: dict[str, Download]
    squad: Squad
    kb: Kb


def read_yaml(path: Path, yaml: YAML | None = None) -> Any:
    try:
        return (yaml or YAML(typ="safe")).load(read_text(path))
    except YAMLError as error:
        raise AskmillError(f"{path} is not valid YAML: {error}") from error


def load_params(path: Path) -> Params:
    return check_params(read_yaml(path), path)


def check_params(values: object, source: Path) -> Params:
    try:
        return Params.model_validate(values)
    except ValidationError as error:
        problems = [
            f"  {'.'.join(map(str, problem['loc']))}: "
            + ("unknown key" if problem["type"] == "extra_forbidden" else problem["msg"])
            for problem in error.errors()
        ]
        raise AskmillError("\n".join([f"{source} is not valid:", *problems])) from error
