"""The file that tells dvc.yaml which tracks are on.

DVC has no conditions, but a matrix over an empty list makes no stage.
"""

from pathlib import Path

from askmill.config.params import Params, read_yaml
from askmill.io.files import write_atomically

SWITCHES_FILE = ".tracks.yaml"
HEADER = "# Written by Askmill from params.yaml. A track with an empty list has no stages.\n"


def write_track_switches(params: Params, params_file: Path) -> list[str]:
    """Update the switches beside `params_file`, and return the tracks that were off until now."""
    path = params_file.with_name(SWITCHES_FILE)
    is_on = {"squad": params.squad.is_on, "kb": params.kb.is_on}
    switches = {track: ["on"] if is_on[track] else [] for track in is_on}
    previous = read_yaml(path)["tracks"] if path.exists() else {}
    if switches != previous:
        with write_atomically(path) as temp_path:
            temp_path.write_text(f"{HEADER}tracks: {switches}\n")
    return [track for track in is_on if is_on[track] and not previous.get(track)]
