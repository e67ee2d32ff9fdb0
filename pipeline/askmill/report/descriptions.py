"""What each system and protocol is, for a reader who has not seen the docs."""

from askmill.config.params import Kb, Squad

PROTOCOLS = {
    "per_question": "Each generated question is compared with its own reference question.",
    "by_passage_and_answer": "One generated question for each passage and answer is compared with "
    "all their reference questions, as UniLM and ProphetNet appear to score.",
    "by_sentence": "One generated question for each sentence is compared with all the reference "
    "questions about that sentence, as Du et al. and lmqg score.",
    "restored": "Each generated question is compared with its reference question, both with the "
    "subject's name in them.",
    "placeholder": "The subject's name counts as one token, so copying a long name gains nothing.",
}
SQUAD_SYSTEMS = {
    "base": "{backbone}, fine-tuned with its architecture unchanged.",
    "localness": "{backbone}, fine-tuned with attention biased towards the answer.",
    "mask": "{backbone}, fine-tuned with added attention between syntactically linked words.",
    "both": "{backbone}, fine-tuned with attention biased towards the answer, and added attention "
    "between syntactically linked words.",
    "predicted_centre": "{backbone}, fine-tuned with attention biased towards a position that the "
    "model predicts.",
}
KB_SYSTEMS = {
    "select": "Reuses a random training question with the same answer type or, where types are "
    "held out, the same predicate.",
    "r_transe": "Reuses the question of the nearest training fact, by TransE graph embeddings.",
    "r_transe_copy": "Reuses the question of the nearest training fact, by TransE graph "
    "embeddings, with words copied from the new fact's contexts.",
    "ir": "Reuses the training question nearest to the fact's contexts, by TF-IDF and LSA.",
    "ir_copy": "Reuses the training question nearest to the fact's contexts, by TF-IDF and LSA, "
    "with words copied from those contexts.",
    "bm25": "Reuses the training question that best matches the fact's contexts, by BM25.",
    "encoder_decoder": "A GRU network, not pretrained, that reads only the fact's embeddings.",
    "context": "A GRU network, not pretrained, that reads the fact's embeddings and contexts.",
    "context_type_copy": "A GRU network, not pretrained, that reads the fact's embeddings and "
    "contexts, and can copy words from the two types.",
    "context_copy": "A GRU network, not pretrained, that reads the fact's embeddings and contexts, "
    "and can copy words from the contexts.",
    "pretrained": "{backbone}, fine-tuned to read the predicate's label and the fact's contexts.",
    "pretrained_label": "{backbone}, fine-tuned to read the predicate's label and the two types.",
}


def describe_squad_systems(params: Squad) -> dict[str, str]:
    own = {
        name: _describe_system(name, SQUAD_SYSTEMS, params.backbone, params)
        for name in params.variants
    }
    return own | _describe_outside_systems(params)


def describe_kb_systems(params: Kb) -> dict[str, str]:
    own = {
        name: _describe_system(name, KB_SYSTEMS, params.pretrained.backbone, params)
        for name in params.systems
    }
    return own | _describe_outside_systems(params)


def _describe_system(
    name: str, templates: dict[str, str], backbone: str, params: Squad | Kb
) -> str:
    if name in templates:
        return templates[name].format(backbone=backbone)
    if name == "prompted":
        return (
            f"{params.prompted.model}, not fine-tuned, with a {params.prompted.shots}-shot prompt."
        )
    return f"A system of this project, in systems/{name}.py."


def _describe_outside_systems(params: Squad | Kb) -> dict[str, str]:
    return {
        name: f"An outside system, whose questions were read from {path}."
        for name, path in params.outside.items()
    }
