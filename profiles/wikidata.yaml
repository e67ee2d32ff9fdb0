# The kb track on SimpleQuestions as mapped to Wikidata; docs/data.md lists its files.
squad:
  input: {train: [], dev: [], test: []}
  variants: []
kb:
  input:
    dir: ../shared/data/wikidata
    questions:
    - annotated_wd_data_train.txt.gz
    - annotated_wd_data_valid.txt.gz
    - annotated_wd_data_test.txt.gz
    facts: []
    # Freebase adds types, through each item's P646 link.
    entities:
    - labels.nt.gz
    - ../kb/wikidata-truthy.nt.gz
    - ../kb/wikidata-sitelinks.nt.gz
    - ../kb/freebase-names-types.nt.gz
  wikipedia: ../shared/data/kb/enwiki-prose-multistream.xml.bz2
  folds: {min_group_rows: 50}
  systems: [select, pretrained]
  pretrained:
    training: {epochs: 1, batch_size: 32, warmup_steps: 10}
