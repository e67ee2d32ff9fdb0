"""METEOR 1.5, from pycocoevalcap's jar."""

import subprocess
import sys
import threading
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from pycocoevalcap.meteor import meteor

from askmill.errors import AskmillError
from askmill.scoring.java import JAVA_COMMAND, build_java_environment, is_java_available
from askmill.scoring.paraphrases import write_matchable_paraphrases

ARGUMENTS = ("-jar", meteor.METEOR_JAR, "-", "-", "-stdio", "-l", "en", "-norm")


class MeteorProcess(meteor.Meteor):  # type: ignore[misc]
    """Replaces the parent's constructor, which starts Java in the user's locale."""

    def __init__(self, texts: tuple[str, ...] | None) -> None:
        self._temp_directory, options = TemporaryDirectory(), []
        if texts is not None:
            write_matchable_paraphrases(texts, table := Path(self._temp_directory.name, "table.gz"))
            options = ["-a", str(table)]
        self.lock = threading.Lock()
        self._stderr = TemporaryFile()  # noqa: SIM115 (open for the life of the process)
        self.meteor_p = subprocess.Popen(
            [*JAVA_COMMAND, *ARGUMENTS, *options],
            cwd=Path(meteor.__file__).parent,
            env=build_java_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
        )

    def score_corpus(
        self, references: dict[int, list[str]], predictions: dict[int, list[str]]
    ) -> float:
        try:
            return float(self.compute_score(references, predictions)[0])
        except (OSError, ValueError) as error:
            self.lock.release()  # or the parent's destructor would deadlock
            self._stderr.seek(0)
            output = self._stderr.read().decode(errors="replace").strip()
            raise AskmillError(f"METEOR's Java process failed: {error}\n{output}") from error


@lru_cache(maxsize=2)
def start_meteor(texts: tuple[str, ...] | None = None) -> MeteorProcess | None:
    """Start a process that can score any text or, which is quicker, only `texts`."""
    if is_java_available():
        return MeteorProcess(texts)
    print("`java -version` failed, so METEOR is null. Install Java to get it.", file=sys.stderr)
    return None
