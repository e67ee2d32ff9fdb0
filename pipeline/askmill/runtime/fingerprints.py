"""Digests of code, files and rows. They are equal across machines and Python versions."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from askmill.io.files import list_visible_files

LIBRARY = Path(__file__).parents[1]
DIGEST_LENGTH = 16


def hash_values(values: Iterable[object]) -> str:
    """Hash the `repr` of each value, in order."""
    digest = hashlib.sha256()
    for value in values:
        digest.update(f"{value!r}\n".encode())
    return digest.hexdigest()[:DIGEST_LENGTH]


def hash_file(path: Path) -> str:
    status = path.stat()
    return _hash_file_version(path.absolute(), status.st_size, status.st_ctime_ns)


@cache
def _hash_file_version(path: Path, *_version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:DIGEST_LENGTH]


def hash_modules(names: Iterable[str], source_root: Path) -> dict[str, str]:
    """Map the named modules, and all that they import directly or lazily, to digests.

    Only Askmill and the modules under `source_root` count. A package includes its templates.
    """
    digests: dict[str, str] = {}
    pending, source_root = list(names), source_root.absolute()
    while pending:
        name = pending.pop()
        if name in digests or not (path := _find_source(name, source_root)):
            continue
        parent = name.rpartition(".")[0]
        is_package = path.name == "__init__.py"
        digest, imports = _analyze_source(path.read_bytes(), name if is_package else parent)
        templates = list_visible_files(path.with_name("templates")) if is_package else []
        digests[name] = hash_values([digest, *map(hash_file, templates)])
        pending += [parent, *imports]
    return dict(sorted(digests.items()))


def hash_library() -> str:
    """Hash every module of Askmill."""
    paths = (path.relative_to(LIBRARY.parent) for path in LIBRARY.rglob("*.py"))
    names = (".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths)
    library_names = [name for name in names if not name.startswith("askmill.template.")]
    return hash_values(hash_modules(library_names, LIBRARY).items())


@cache
def _find_source(name: str, source_root: Path) -> Path | None:
    parts = name.split(".")
    path = (LIBRARY.parent if parts[0] == LIBRARY.name else source_root).joinpath(*parts)
    candidates = [path / "__init__.py", Path(f"{path}.py")] if name else []
    return next(filter(Path.is_file, candidates), None)


@cache
def _analyze_source(source: bytes, package: str) -> tuple[str, list[str]]:
    """Return the digest of the syntax tree, and every name that may be an imported module."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # the stage that imports the module reports it
        return hash_values([source]), []
    return hash_values([_serialize_syntax(tree)]), list(_iter_imports(tree, package))


def _serialize_syntax(node: object) -> object:
    """Omit docstrings. Unlike `ast.dump`, also omit the empty fields that newer Pythons add."""
    if isinstance(node, list):
        return [_serialize_syntax(item) for item in node if not _is_docstring(item)]
    if not isinstance(node, ast.AST):
        return node
    fields = {name: _serialize_syntax(value) for name, value in ast.iter_fields(node)}
    return type(node).__name__, {k: v for k, v in fields.items() if v is not None and v != []}


def _is_docstring(node: object) -> bool:
    match node:
        case ast.Expr(ast.Constant(str())):
            return True
    return False


def _iter_imports(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            try:
                module = resolve_name("." * node.level + (node.module or ""), package)
            except ImportError:  # relative, and above the top-level package: it imports nothing
                continue
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))
