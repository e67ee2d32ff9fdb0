"""Finding a text system by its name in squad.variants or kb.systems.

Its module is imported by name, so that an edit to it changes no other run's fingerprint.
"""

from importlib import import_module
from typing import Literal

from askmill.config.params import PROMPTED, Params
from askmill.runtime.text_systems import TextSystem, import_text_system

Track = Literal["squad", "kb"]

SYSTEMS_PACKAGE = "systems"
PROMPTED_MODULES = {"squad": "askmill.squad.prompted", "kb": "askmill.kb.systems.prompted"}


def get_module_name(track: Track, name: str) -> str:
    return PROMPTED_MODULES[track] if name == PROMPTED else f"{SYSTEMS_PACKAGE}.{name}"


def list_training_keys(name: str) -> tuple[str, ...]:
    """Return the keys under the track's section that training reads, besides the seed."""
    return ("prompted.shots",) if name == PROMPTED else ()


def list_generation_keys(name: str) -> tuple[str, ...]:
    return ("prompted.model", "prompted.max_tokens") if name == PROMPTED else ()


def load_text_system(params: Params, track: Track, name: str) -> TextSystem:
    module_name = get_module_name(track, name)
    if name != PROMPTED:
        return import_text_system(module_name)
    system: TextSystem = import_module(module_name).create_system(getattr(params, track).prompted)
    return system
