"""What a stage's source says that it imports and reads."""

import ast
import re
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]


def syntax_nodes(file):
    return list(ast.walk(ast.parse((ROOT / file).read_text())))


def imported_modules(file):
    """The file and every module of the project that it reaches, however late it imports them."""
    found, waiting = set(), [file]
    while waiting:
        if (current := waiting.pop()) in found:
            continue
        found.add(current)
        package = ".".join(Path(current).parent.parts)
        for node in syntax_nodes(current):
            if isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                names = [module, *(f"{module}.{alias.name}" for alias in node.names)]
            else:
                names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            paths = (
                re.sub("^askmill", "pipeline/askmill", name).replace(".", "/") + ".py"
                for name in names
            )
            waiting += [path for path in paths if (ROOT / path).is_file()]
        packages = (f"{folder}/__init__.py" for folder in Path(current).parents[:-1])
        waiting += [
            path
            for path in packages
            if (ROOT / path).is_file() and len(ast.parse((ROOT / path).read_text()).body) > 1
        ]
    return found


def read_params(file):
    """The dotted paths of the stage's longest `params.…` expressions."""
    attributes = [node for node in syntax_nodes(file) if isinstance(node, ast.Attribute)]
    inner = {id(node.value) for node in attributes}
    spelled = {ast.unparse(node) for node in attributes if id(node) not in inner}
    return {text.removeprefix("params.") for text in spelled if text.startswith("params.")}
