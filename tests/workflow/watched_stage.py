"""Run a stage with tiny shards, and a fault: `python watched_stage.py SETTINGS STAGE [ARGUMENTS]`.

SETTINGS is JSON. With `kill_at`, the process `target_pid` (else this one) is killed as the stage
starts its nth change to a file. With `max_file_bytes`, writes fail as they do on a full disk. The
last line of output counts the changes, and lists the modules imported and the hosts looked up.
"""

import importlib
import json
import math
import os
import resource
import runpy
import signal
import sys
from pathlib import Path

from askmill.runtime.fingerprints import hash_modules

OVERRIDES = {
    "askmill.io.dump_blocks": {"BLOCK_BYTES": 4000},
    "askmill.kb.mining.alignment": {"ARTICLES_PER_SHARD": 20},
    "askmill.text.parsing.parser": {"SENTENCES_PER_SHARD": 20},
    "askmill.nn.training.checkpoints": {"SECONDS_BETWEEN": 0, "MAX_TIME_SHARE": math.inf},
}


def override_constants(stage):
    """Fail if a constant was renamed, as the stage would then run as one shard."""
    imported = {*hash_modules([f"stages.{stage}"], Path())}
    if stage == "kb_train":  # it imports its system by name
        imported.add("askmill.nn.training.checkpoints")
    for name, constants in OVERRIDES.items():
        assert hash_modules([name], Path()).get(name), f"{name} does not exist"
        if name in imported:
            module = importlib.import_module(name)
            assert constants.keys() <= vars(module).keys(), f"{name} lacks one of {constants}"
            vars(module).update(constants)


def main(settings, stage, *arguments):
    observed = {"changes": 0, "hosts": []}

    def record_event(event, details):
        if event == "socket.getaddrinfo":
            observed["hosts"].append(details[0])
        elif event in ("os.rename", "os.remove", "os.rmdir"):
            observed["changes"] += 1
            if observed["changes"] == settings.get("kill_at"):
                os.kill(settings.get("target_pid", os.getpid()), signal.SIGKILL)

    sys.path[0], sys.argv, sys.dont_write_bytecode = ".", [stage, *arguments], True
    sys.addaudithook(record_event)
    importlib.import_module(f"stages.{stage}")  # so that its imports count no changes
    del sys.modules[f"stages.{stage}"]
    override_constants(stage)
    if size := settings.get("max_file_bytes"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    observed["changes"] = 0
    runpy.run_module(f"stages.{stage}", run_name="__main__")
    print(json.dumps(observed | {"modules": [*sys.modules]}))


if __name__ == "__main__":
    main(json.loads(sys.argv[1]), *sys.argv[2:])
