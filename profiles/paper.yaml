# The full sources and the papers' hyperparameters. It needs a GPU; see docs/data.md.
parser: {backend: stanza, model: en}
downloads:
  squad_train:
    url: https://rajpurkar.github.io/SQuAD-explorer/dataset/train-v1.1.json
    sha256: 3527663986b8295af4f7fcdff1ba1ff3f72d07d61a20f487cb238a6ef92fd955
    megabytes: 30.3
    folder: data/raw/squad/train
    unpack: false
  squad_dev:
    url: https://rajpurkar.github.io/SQuAD-explorer/dataset/dev-v1.1.json
    sha256: 95aa6a52d5d6a735563366753ca50492a658031da74f301ac5238b03966972c9
    megabytes: 4.9
    folder: data/raw/squad/dev
    unpack: false
  du_titles:
    url: https://raw.githubusercontent.com/xinyadu/nqg/8211129a3e97d29f3e4563e35f65e4a892f70ef0/data/doclist-test.txt
    sha256: 2a2b79a476e04276f2fdecbbb991db2ee2a712ecc4ef2f02629d46681f8bd108
    megabytes: 0.001
    folder: data/raw/squad/du
    unpack: false
  simple_questions:
    url: https://www.dropbox.com/s/tohrsllcfy7rch4/SimpleQuestions_v2.tgz?dl=1
    mirrors: ["https://git.uwaterloo.ca/jimmylin/BuboQA-data/raw/master/SimpleQuestions_v2.tgz"]
    sha256: 58f65630895de4f9712eeb33458ca20538972436fd48bf5913df4765e6788bf5
    megabytes: 423.4
    folder: data/raw/kb/questions
    unpack: true
  freebase_names_and_types:
    url: https://www.dropbox.com/s/dt4i1a1wayks43n/FB5M-extra.tar.gz?dl=1
    sha256: null
    megabytes: null
    folder: data/raw/kb/freebase
    unpack: true
  wikidata:
    url: https://dumps.wikimedia.org/wikidatawiki/entities/latest-truthy.nt.bz2
    sha256: null
    megabytes: 40000
    folder: data/raw/kb/wikidata
    unpack: false
  wikipedia:
    url: https://dumps.wikimedia.org/enwiki/latest/enwiki-latest-pages-articles-multistream.xml.bz2
    sha256: null
    megabytes: 19000
    folder: data/raw/wikipedia
    unpack: false
  glove:
    url: https://nlp.stanford.edu/data/glove.6B.zip
    sha256: 617afb2fe6cbd085c235baf7a465b96f4112bd7f7ccb2b2cbd649fed9cbcf2fb
    megabytes: 862.2
    folder: data/raw/glove
    unpack: true
squad:
  input: {dir: data/raw/squad, train: [train/train-v1.1.json], dev: [dev/dev-v1.1.json], test: []}
  split: {scheme: du, du_test_titles: du/doclist-test.txt}
  backbone: microsoft/prophetnet-large-uncased
  prompt: plain
  context_tokens: null
  max_question_tokens: 64
  variants: [base, localness, mask, both]
  seeds: [0, 1, 2]
  structure: {mask_sum: plain, rate_factor: 1}
  freeze_embeddings: false
  training:
    epochs: 10
    batch_size: 12
    optimizer: adamw
    rate: 0.00001
    schedule: inverse_sqrt
    warmup_steps: 1000
    weight_decay: 0.01
    clip_norm: 0.1
    label_smoothing: 0.1
  decoding: {beams: 5, max_tokens: 64, length_penalty: 1.5}
kb:
  input:
    dir: data/raw/kb
    questions:
    - questions/SimpleQuestions_v2/annotated_fb_data_train.txt
    - questions/SimpleQuestions_v2/annotated_fb_data_valid.txt
    - questions/SimpleQuestions_v2/annotated_fb_data_test.txt
    facts: [questions/SimpleQuestions_v2/freebase-subsets/freebase-FB5M.txt]
    entities: [freebase/FB5M.name.txt, freebase/FB5M.type.txt, wikidata/latest-truthy.nt.bz2]
  wikipedia: data/raw/wikipedia/enwiki-latest-pages-articles-multistream.xml.bz2
  contexts: {rule: frequent, min_support: 1}
  setups: [predicate, subject_type, object_type]
  folds: {min_group_rows: 50}
  trained_folds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
  systems: [select, r_transe, r_transe_copy, ir, ir_copy, encoder_decoder, context, context_type_copy, context_copy]
  transe: {dimension: 200, epochs: 30, batch_size: 8192}
  network: {context_size: 200, decoder_size: 500}
  word_vectors: {dir: data/raw/glove, file: glove.6B.100d.txt}
  training:
    batch_size: 200
    optimizer: rmsprop
    rate: 0.001
    schedule: staircase
    warmup_steps: 0
    weight_decay: 0.0
    clip_norm: 0.1
    dropout: 0.0
  decoding: {beams: 1, no_repeat_ngram: 0}
