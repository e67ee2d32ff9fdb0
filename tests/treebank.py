"""Gold trees from a CoNLL-U file."""

from askmill.io.files import read_text


def read_sentence_blocks(path):
    return read_text(path).strip().split("\n\n")


def read_gold_sentences(path):
    """Return each text, with the relation of each (head offset, dependent offset)."""
    sentences = []
    for block in read_sentence_blocks(path):
        lines = block.split("\n")
        text = next(line for line in lines if line.startswith("# text = ")).partition(" = ")[2]
        words = [line.split("\t") for line in lines if line.partition("\t")[0].isdecimal()]
        starts, position = [], 0
        for word in words:
            starts.append(text.index(word[1], position))
            position = starts[-1] + len(word[1])
        edges = {
            (starts[int(word[6]) - 1], start): word[7]
            for word, start in zip(words, starts, strict=True)
            if word[6] != "0"
        }
        sentences.append((text, edges))
    return sentences
