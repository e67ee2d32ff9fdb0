import pytest

from askmill.errors import AskmillError
from askmill.io import files
from askmill.io.archives import open_data_files, unpack_archive
from tests.archives import build_tar, build_zip


@pytest.mark.parametrize("build", [build_tar, build_zip])
def test_the_size_limit_applies_on_request_and_before_any_write(save, tmp_path, monkeypatch, build):
    monkeypatch.setattr(files, "MAX_WHOLE_FILE_BYTES", 10)
    archive, output_directory = save("a", build({"a": b"x" * 6, "b": b"x" * 6})), tmp_path / "out"
    with pytest.raises(AskmillError, match="Split it"):
        unpack_archive(archive, output_directory, limits_size=True)
    assert not output_directory.exists()
    unpack_archive(archive, output_directory)
    assert (output_directory / "b").read_bytes() == b"x" * 6


def test_an_input_archive_with_an_escaping_path_is_refused(save):
    archive = save("a.zip", build_zip({"../a.csv": b"x"}))
    with pytest.raises(AskmillError, match=r"a\.zip.*outside"), open_data_files(archive):
        pass
