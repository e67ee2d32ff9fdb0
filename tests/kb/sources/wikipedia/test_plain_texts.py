import os

import pytest

from askmill.errors import AskmillError
from askmill.kb.sources.wikipedia.dump import Page
from askmill.kb.sources.wikipedia.plain_texts import read_texts


def test_a_directory_of_texts_gives_articles_and_names_other_files(save, tmp_path):
    save("River_Oss.TXT", "\ufeffThe Oss is a river.\r\n")
    save("map.png", b"\x89")
    expected = [Page("article", "River Oss", "The Oss is a river."), Page("not_text", "map.png")]
    assert list(read_texts(tmp_path)) == expected


def test_hidden_directories_are_skipped_below_a_texts_directory(tmp_path):
    directory = tmp_path / ".hidden parent"
    for name in ("a/Oss", ".ipynb_checkpoints/Oss-checkpoint", "a/.git/x", "__MACOSX/Oss"):
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / f"{name}.txt").write_text("It is a river.")
    assert [page.title for page in read_texts(directory)] == ["Oss"]


def test_texts_are_normalized_and_a_latin_1_file_name_is_refused(save, tmp_path):
    save("Sa\u0303o Paulo.txt", "Sa\u0303o\u00a0Paulo is \na city.")
    expected = Page("article", "S\u00e3o Paulo", "S\u00e3o Paulo is\na city.")
    assert list(read_texts(tmp_path)) == [expected]
    save(os.fsdecode(b"Caf\xe9.txt"), "It is a bar.")
    with pytest.raises(AskmillError, match=r"Caf\\xe9\.txt' is not UTF-8"):
        list(read_texts(tmp_path))
