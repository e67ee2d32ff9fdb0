# DVC follows no imports, so each stage depends on a file in data/fingerprints, which changes when
# its code does. A stage receives only the params that it declares here or in `describe_inputs`.
# That file also tracks `optional_params`, which params.yaml may lack.
vars: [.tracks.yaml, data/runtimes.yaml]
stages:
  fingerprint:
    cmd: python -m stages.fingerprint
    always_changed: true
    outs: [data/fingerprints/stages]

  download:
    foreach: ${downloads}
    do:
      cmd: python -m stages.download ${key}
      deps: [data/fingerprints/stages/download.json]
      params: ["downloads.${key}"]
      # Uncached, so that a dump is stored once. Persistent, so that DVC deletes nothing in it.
      outs:
      - {"${item.folder}": {cache: false, persist: true}}
      - results/stages/download@${key}.json

  # It exists only while Java is missing, so that METEOR is filled in once Java is installed.
  find_java:
    foreach: ${missing_runtimes}
    do:
      cmd: python -m stages.find_java
      always_changed: true
      outs: [{data/runtimes.yaml: {cache: false, persist: true}}]

  squad_ingest:
    matrix: &squad_track
      track: ${tracks.squad}
    cmd: python -m stages.squad_ingest
    deps: [data/fingerprints/stages/squad_ingest.json, "${squad.input.dir}"]
    params: [squad.input, squad.split]
    outs:
    - data/processed/squad/examples.parquet
    - data/processed/squad/rejects.parquet
    - data/processed/squad/metadata.parquet
    - results/stages/squad_ingest.json

  squad_key_sentences:
    matrix: *squad_track
    cmd: python -m stages.squad_key_sentences
    deps: [data/fingerprints/stages/squad_key_sentences.json, data/processed/squad/examples.parquet]
    params: [parser]
    outs: [data/processed/squad/key_sentences.parquet, results/stages/squad_key_sentences.json]

  squad_triples:
    matrix: *squad_track
    cmd: python -m stages.squad_triples
    deps: [data/fingerprints/stages/squad_triples.json, data/processed/squad/key_sentences.parquet]
    params: [squad.relations]
    outs: [data/processed/squad/triples.parquet, results/stages/squad_triples.json]

  squad_tensors:
    matrix: *squad_track
    cmd: python -m stages.squad_tensors
    deps:
    - data/fingerprints/stages/squad_tensors.json
    - data/processed/squad/examples.parquet
    - data/processed/squad/key_sentences.parquet
    - data/processed/squad/triples.parquet
    params:
    - squad.relations
    - squad.backbone
    - squad.prompt
    - squad.max_tokens
    - squad.context_tokens
    - squad.max_question_tokens
    outs: [data/processed/squad/tensors.parquet, results/stages/squad_tensors.json]

  # A variant's fingerprint holds only the code, params and rows that the variant reads.
  squad_fingerprint:
    matrix: *squad_track
    cmd: python -m stages.squad_fingerprint
    deps:
    - data/fingerprints/stages/squad_fingerprint.json
    - data/fingerprints/stages/askmill.json
    - data/processed/squad/examples.parquet
    - data/processed/squad/tensors.parquet
    params: [parser, squad]
    outs: [data/fingerprints/squad_train_seed, data/fingerprints/squad_generate_seed]

  squad_train_seed:
    matrix: &squad_runs
      variant: ${squad.variants}
      seed: ${squad.seeds}
    cmd: python -m stages.squad_train_seed ${item.variant} ${item.seed}
    deps: ["data/fingerprints/squad_train_seed/${item.variant}.json"]
    outs:
    - models/squad/${item.variant}/seed-${item.seed}
    - results/seeds/training/${item.variant}/seed-${item.seed}.json

  squad_train:
    foreach: ${squad.variants}
    do:
      cmd: python -m stages.squad_train ${item}
      deps: [data/fingerprints/stages/squad_train.json, "results/seeds/training/${item}"]
      params: [squad.seeds]
      outs: ["models/squad/${item}/seeds.json", "results/stages/squad_train@${item}.json"]
      plots: [{"results/curves/squad/${item}.csv": {x: epoch, y: dev_loss}}]

  squad_generate_seed:
    matrix: *squad_runs
    cmd: python -m stages.squad_generate_seed ${item.variant} ${item.seed}
    deps:
    - data/fingerprints/squad_generate_seed/${item.variant}.json
    - models/squad/${item.variant}/seed-${item.seed}
    outs: ["results/seeds/predictions/${item.variant}/seed-${item.seed}.parquet"]

  squad_generate:
    foreach: ${squad.variants}
    do:
      cmd: python -m stages.squad_generate ${item}
      deps:
      - data/fingerprints/stages/squad_generate.json
      - models/squad/${item}/seeds.json
      - results/seeds/predictions/${item}
      params: [squad.seeds]
      outs:
      - data/processed/squad/predictions/${item}.parquet
      - results/stages/squad_generate@${item}.json

  squad_outside:
    matrix: *squad_track
    cmd: python -m stages.squad_outside
    deps:
    - data/fingerprints/stages/squad_outside.json
    - data/processed/squad/examples.parquet
    - data/processed/squad/rejects.parquet
    params: [squad.score_on]
    meta: {optional_params: [squad.outside]}
    outs: [data/processed/squad/outside.parquet, results/stages/squad_outside.json]

  squad_evaluate:
    matrix: *squad_track
    cmd: python -m stages.squad_evaluate
    deps: [data/fingerprints/stages/squad_evaluate.json, data/processed/squad, data/runtimes.yaml]
    params: [parser.model, squad.variants, squad.score_on, squad.answering_model]
    meta: {optional_params: [squad.bertscore_model, squad.outside]}
    outs: [results/squad.json, results/breakdowns/squad.parquet, results/stages/squad_evaluate.json]
    metrics: [results/headline/squad.json]

  kb_ingest:
    matrix: &kb_track
      track: ${tracks.kb}
    cmd: python -m stages.kb_ingest
    deps: [data/fingerprints/stages/kb_ingest.json, "${kb.input.dir}"]
    params: [kb.input]
    outs:
    - data/processed/kb/facts.parquet
    - data/processed/kb/questions.parquet
    - data/processed/kb/rejects.parquet
    - data/processed/kb/metadata.parquet
    - results/stages/kb_ingest.json

  kb_entities:
    matrix: *kb_track
    cmd: python -m stages.kb_entities
    deps:
    - data/fingerprints/stages/kb_entities.json
    - "${kb.input.dir}"
    - data/processed/kb/facts.parquet
    params: [kb.input.dir, kb.input.entities]
    outs:
    - data/processed/kb/entities.parquet
    - data/processed/kb/entity_rejects.parquet
    - results/stages/kb_entities.json

  wiki_extract:
    matrix: *kb_track
    cmd: python -m stages.wiki_extract
    deps: [data/fingerprints/stages/wiki_extract.json, "${kb.wikipedia}"]
    params: [kb.wikipedia]
    outs:
    - data/processed/kb/articles.parquet
    - data/processed/kb/redirects.parquet
    - results/stages/wiki_extract.json

  kb_align:
    matrix: *kb_track
    cmd: python -m stages.kb_align
    deps:
    - data/fingerprints/stages/kb_align.json
    - data/processed/kb/facts.parquet
    - data/processed/kb/entities.parquet
    - data/processed/kb/articles.parquet
    outs: [data/processed/kb/alignments.parquet, results/stages/kb_align.json]

  kb_patterns:
    matrix: *kb_track
    cmd: python -m stages.kb_patterns
    deps:
    - data/fingerprints/stages/kb_patterns.json
    - data/processed/kb/facts.parquet
    - data/processed/kb/alignments.parquet
    params: [parser, kb.patterns]
    outs: [data/processed/kb/patterns.parquet, results/stages/kb_patterns.json]

  kb_contexts:
    matrix: *kb_track
    cmd: python -m stages.kb_contexts
    deps:
    - data/fingerprints/stages/kb_contexts.json
    - data/processed/kb/facts.parquet
    - data/processed/kb/entities.parquet
    - data/processed/kb/patterns.parquet
    params: [kb.contexts]
    outs: [data/processed/kb/predicate_contexts.parquet, results/stages/kb_contexts.json]

  kb_types:
    matrix: *kb_track
    cmd: python -m stages.kb_types
    deps:
    - data/fingerprints/stages/kb_types.json
    - data/processed/kb/entities.parquet
    - data/processed/kb/facts.parquet
    - data/processed/kb/questions.parquet
    - data/processed/kb/articles.parquet
    - data/processed/kb/redirects.parquet
    outs: [data/processed/kb/entity_types.parquet, results/stages/kb_types.json]

  kb_examples:
    matrix: *kb_track
    cmd: python -m stages.kb_examples
    deps:
    - data/fingerprints/stages/kb_examples.json
    - data/processed/kb/questions.parquet
    - data/processed/kb/entities.parquet
    - data/processed/kb/entity_types.parquet
    - data/processed/kb/predicate_contexts.parquet
    params: [parser]
    outs: [data/processed/kb/examples.parquet, results/stages/kb_examples.json]

  kb_folds:
    matrix: *kb_track
    cmd: python -m stages.kb_folds
    deps: [data/fingerprints/stages/kb_folds.json, data/processed/kb/examples.parquet]
    params: [kb.setups, kb.folds]
    outs: [data/processed/kb/folds.parquet, results/stages/kb_folds.json]

  kb_transe:
    matrix: *kb_track
    cmd: python -m stages.kb_transe
    deps: [data/fingerprints/stages/kb_transe.json, data/processed/kb/facts.parquet]
    params: [kb.transe]
    outs: [models/kb/transe, results/stages/kb_transe.json]
    plots: [{results/curves/kb/transe.csv: {x: epoch, y: train_loss}}]

  # A run's fingerprint holds only the code, params, files and rows that its system reads.
  kb_fingerprint:
    matrix: *kb_track
    cmd: python -m stages.kb_fingerprint
    deps:
    - data/fingerprints/stages
    - data/processed/kb/examples.parquet
    - data/processed/kb/folds.parquet
    - models/kb/transe
    - ${kb.word_vectors.dir}
    params: [kb]
    outs: [data/fingerprints/kb_train, data/fingerprints/kb_generate]

  kb_train:
    matrix: &kb_runs
      setup: ${kb.setups}
      fold: ${kb.trained_folds}
      system: ${kb.systems}
    cmd: python -m stages.kb_train ${item.setup} ${item.fold} ${item.system}
    deps: ["data/fingerprints/kb_train/${key}.json"]
    outs: ["models/kb/${key}", "results/stages/kb_train@${key}.json"]
    plots: [{"results/curves/kb/${key}.csv": {x: epoch, y: dev_loss}}]

  kb_generate:
    matrix: *kb_runs
    cmd: python -m stages.kb_generate ${item.setup} ${item.fold} ${item.system}
    deps: ["data/fingerprints/kb_generate/${key}.json", "models/kb/${key}"]
    outs: ["data/processed/kb/predictions/${key}.parquet", "results/stages/kb_generate@${key}.json"]

  kb_outside:
    matrix: *kb_track
    cmd: python -m stages.kb_outside
    deps:
    - data/fingerprints/stages/kb_outside.json
    - data/processed/kb/examples.parquet
    - data/processed/kb/metadata.parquet
    - data/processed/kb/folds.parquet
    params: [kb.setups, kb.trained_folds, kb.score_on]
    meta: {optional_params: [kb.outside]}
    outs: [data/processed/kb/outside.parquet, results/stages/kb_outside.json]

  kb_evaluate:
    matrix: *kb_track
    cmd: python -m stages.kb_evaluate
    deps: [data/fingerprints/stages/kb_evaluate.json, data/processed/kb, data/runtimes.yaml]
    params: [kb.setups, kb.trained_folds, kb.systems, kb.score_on]
    meta: {optional_params: [kb.bertscore_model, kb.outside]}
    outs: [results/kb.json, results/breakdowns/kb.parquet, results/stages/kb_evaluate.json]
    metrics: [results/headline/kb.json]

  report:
    cmd: python -m stages.report
    deps:
    - data/fingerprints/stages/report.json
    - data/processed
    - models
    - results/curves
    - results/stages
    params: [squad, kb]
    outs: [results/report.html]
