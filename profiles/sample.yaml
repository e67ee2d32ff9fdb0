# The bundled sample. Every other profile starts from these values.
parser: {backend: spacy, model: en_core_web_sm}
downloads: {}
squad:
  input:
    dir: data/sample/squad
    train: [train.json]
    dev: []
    test: [test.json]
    columns: {}
  split:
    scheme: files
    du_test_titles: doclist-test.txt
    carved_share: 0.1
    seed: 0
  relations: core
  backbone: google-t5/t5-small
  prompt: cloze
  max_tokens: 512
  context_tokens: 16
  max_question_tokens: 48
  variants: [base, both]
  seeds: [0]
  structure:
    localness_layers: [0, 1, 2, 3]
    mask_layers: all
    mask_sum: gated
    rate_factor: 2
  freeze_embeddings: true
  adapter_rank: null
  training:
    epochs: 4
    batch_size: 8
    accumulation: 1
    optimizer: scaled_adamw
    rate: 0.003
    schedule: linear
    warmup_steps: 5
    weight_decay: 0.01
    clip_norm: 1.0
    label_smoothing: 0.0
    dropout: 0.1
    validations_per_epoch: 1
    patience: 3
  decoding:
    beams: 4
    max_tokens: 40
    length_penalty: 1.5
    no_repeat_ngram: 3
    mode: fast
  score_on: [dev, test]
  answering_model: null
  bertscore_model: null
  prompted: {model: HuggingFaceTB/SmolLM2-135M-Instruct, shots: 4, max_tokens: 40}
  outside: {}
kb:
  input:
    dir: data/sample/kb
    questions: [questions.txt]
    facts: [facts.txt]
    entities: [freebase.nt, wikidata.nt]
    columns: {}
  wikipedia: data/sample/wikipedia.xml
  patterns: {sentences_per_predicate: 400, seed: 0}
  contexts:
    rule: distinctive
    min_support: 1
  setups: [predicate]
  folds: {count: 10, min_group_rows: 10, seed: 0}
  trained_folds: [0]
  systems: [select, context_copy, pretrained]
  seed: 0
  transe:
    dimension: 32
    epochs: 100
    batch_size: 128
    rate: 0.5
    margin: 0.5
    held_out_facts: 1000
    seed: 0
  network: {vocabulary_size: 30000, word_size: 100, context_size: 64, decoder_size: 128}
  word_vectors:
    dir: data/sample/kb
    file: null
    spacy_model: null
  training:
    epochs: 20
    batch_size: 16
    accumulation: 1
    optimizer: adamw
    rate: 0.002
    schedule: linear
    warmup_steps: 20
    weight_decay: 0.01
    clip_norm: 1.0
    label_smoothing: 0.0
    dropout: 0.3
    validations_per_epoch: 1
    patience: 5
  decoding:
    beams: 4
    max_tokens: 30
    length_penalty: 1.0
    no_repeat_ngram: 2
  pretrained:
    backbone: google-t5/t5-small
    rows_per_predicate: 60
    training:
      epochs: 2
      batch_size: 16
      accumulation: 1
      optimizer: scaled_adamw
      rate: 0.003
      schedule: linear
      warmup_steps: 5
      weight_decay: 0.01
      clip_norm: 1.0
      label_smoothing: 0.0
      dropout: 0.0
      validations_per_epoch: 1
      patience: 3
    decoding:
      beams: 4
      max_tokens: 30
      length_penalty: 1.25
      no_repeat_ngram: 3
      mode: exact
  score_on: [dev, test]
  bertscore_model: null
  prompted: {model: HuggingFaceTB/SmolLM2-135M-Instruct, shots: 4, max_tokens: 40}
  outside: {}
