"""Writing a profile's values into params.yaml."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from askmill.config.nested import flatten_mapping
from askmill.config.params import check_params, read_yaml
from askmill.config.tracks import write_track_switches
from askmill.errors import AskmillError
from askmill.io.files import write_atomically

BASE_PROFILE = "sample"
# The values last written, which distinguish an edit of a profile from an edit of params.yaml.
APPLIED_VALUES_FILE = ".applied-profile.yaml"


def apply_profile(name: str, profiles: Path, params_file: Path, force: bool = False) -> None:
    """Set every param, to the profile's value or else the sample's. Comments are kept.

    Without `force`, refuse if that would overwrite a value that the user edited.
    """
    profile_names = sorted(path.stem for path in profiles.glob("[!.]*.yaml"))
    if name not in profile_names:
        raise AskmillError(
            f"There is no profile {name!r} in {profiles}/. There are: {', '.join(profile_names)}."
        )
    profile = profiles / f"{name}.yaml"
    values = _read_profile(profile)
    params = check_params(values, profile)

    document = read_yaml(params_file, YAML()) or {}
    applied_file = params_file.with_name(APPLIED_VALUES_FILE)
    baselines = _read_baselines(profiles, applied_file)
    if not force and (overwritten := _describe_overwritten_edits(document, values, baselines)):
        header = f"The {name} profile would overwrite these edits in {params_file}:"
        advice = f"Copy them to {profile} to keep them, or pass --force to discard them."
        raise AskmillError("\n".join([header, *overwritten, advice]))
    _overwrite_values(document, values)
    write_yaml(document, params_file)
    write_track_switches(params, params_file)
    write_yaml(values, applied_file)


def _read_profile(path: Path) -> Any:
    return _merge_values(read_yaml(path.with_name(f"{BASE_PROFILE}.yaml")), read_yaml(path) or {})


def _read_baselines(profiles: Path, applied_file: Path) -> list[dict[str, Any]]:
    """Return the flattened values of every profile, and those last applied."""
    baselines = [read_yaml(applied_file)] if applied_file.exists() else []
    for path in sorted(profiles.glob("*.yaml")):
        with suppress(AskmillError):  # a malformed profile must not block the others
            baselines.append(_read_profile(path))
    return [*map(flatten_mapping, baselines)]


def _describe_overwritten_edits(
    document: dict[str, Any], new_values: dict[str, Any], baselines: list[dict[str, Any]]
) -> list[str]:
    """An edit is a difference from the baseline that is closest to `document`."""
    current, target = flatten_mapping(document), flatten_mapping(new_values)

    def find_changed_keys(values: dict[str, Any]) -> list[str]:
        return [key for key in current if key not in values or values[key] != current[key]]

    edited_keys = min(map(find_changed_keys, baselines), key=len)
    return [
        f"  {key}: {current[key]} -> {target.get(key, '(removed)')}"
        for key in find_changed_keys(target)
        if key in edited_keys
    ]


def write_yaml(document: Any, path: Path) -> None:
    yaml = YAML()
    yaml.width = 100
    yaml.representer.add_representer(
        type(None), lambda out, _: out.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    with write_atomically(path) as temp_path:
        yaml.dump(document, temp_path)


def _merge_values(base: Any, changes: Any) -> Any:
    if isinstance(base, dict) and isinstance(changes, dict):
        return base | {key: _merge_values(base.get(key), value) for key, value in changes.items()}
    return changes


def _overwrite_values(document: dict[str, Any], values: dict[str, Any]) -> None:
    for key in set(document) - set(values):
        del document[key]
    for key, value in values.items():
        old_value = document.get(key)
        if isinstance(value, dict) and isinstance(old_value, dict):
            _overwrite_values(old_value, value)
        elif isinstance(value, list) and isinstance(old_value, list):
            old_value.clear()  # in place, so that the list keeps its style and comment
            old_value.extend(value)
        elif (
            key not in document
            or old_value != value
            or isinstance(old_value, bool) != isinstance(value, bool)
        ):
            document[key] = value
