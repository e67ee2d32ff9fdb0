# The squad track alone, on Du et al.'s full split.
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
squad:
  input: {dir: data/raw/squad, train: [train/train-v1.1.json], dev: [dev/dev-v1.1.json], test: []}
  split: {scheme: du, du_test_titles: du/doclist-test.txt}
  variants: [base]
  training: {epochs: 3, batch_size: 64, warmup_steps: 100, label_smoothing: 0.1}
kb:
  input: {questions: [], facts: [], entities: []}
  systems: []
