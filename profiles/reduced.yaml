# The reduced SQuAD and SimpleQuestions benchmarks; docs/data.md lists their files.
squad:
  input:
    dir: ../shared/data/squad
    train: [dev-v1.1.json.gz, train-part-no-offsets.jsonl.gz]
    test: [du-test-v1.1.json.gz]
  split: {carved_share: 0.07}
  training: {epochs: 1, batch_size: 32, warmup_steps: 20, dropout: 0.0, validations_per_epoch: 2}
kb:
  input:
    dir: ../shared/data/kb
    questions:
    - annotated_fb_data_train_part.txt.gz
    - annotated_fb_data_valid.txt.gz
    - annotated_fb_data_test.txt.gz
    facts: [freebase-facts.txt.gz]
    entities: [freebase-names-types.nt.gz, wikidata-truthy.nt.gz, wikidata-sitelinks.nt.gz]
  wikipedia: ../shared/data/kb/enwiki-prose-multistream.xml.bz2
  folds: {min_group_rows: 50}
  transe: {dimension: 200, epochs: 30, batch_size: 2048}
  network: {word_size: 300, context_size: 200, decoder_size: 500}
  word_vectors: {spacy_model: en_core_web_md}
  training: {epochs: 2, batch_size: 200, dropout: 0.1, validations_per_epoch: 2}
  pretrained:
    training: {epochs: 1, batch_size: 32, warmup_steps: 10}
