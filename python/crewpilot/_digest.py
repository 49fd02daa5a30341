"""A digest that changes when a policy's play may, so that stored games are not taken for its own."""

import ast
import hashlib
import itertools
import os
import uuid
from collections.abc import Iterator
from pathlib import Path

from crewpilot import _secrets

_MOST_FILES = 2000
_LONGEST_NAME = 255
# They describe a login or a machine.
_SESSION_VARIABLES = {"HOME", "HOSTNAME", "LANG", "PATH", "PWD", "TMPDIR", "USER"}
# What crewpilot.llm reads.
_MODEL_VARIABLES = ("BEDROCK_MODEL", "OPENAI_BASE_URL")


def of_policy(path: Path, source: bytes, imported: list[Path]) -> str:
    """Covers this package, the file, the modules beside it that it imports, and the files and variables they name."""
    notes = [_of_file(file) for file in Path(__file__).parent.glob("*.py")]
    seen = {path, *imported}
    sources = [source, *(file.read_bytes() for file in imported)]
    while sources:
        text = sources.pop()
        notes.append(hashlib.sha256(text).hexdigest())
        tree = ast.parse(text)
        for file in _modules_in(tree, path.parent):
            if file not in seen:
                seen.add(file)
                sources.append(file.read_bytes())
        for word in _words_in(tree):
            notes += _notes_on(word, path)
    return hashlib.sha256("\n".join(sorted(set(notes))).encode(errors="replace")).hexdigest()[:16]


def _of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _imports_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _modules_in(tree: ast.AST, folder: Path) -> Iterator[Path]:
    """It finds an import inside a function too, which has yet to run."""
    for name in _imports_in(tree):
        top = folder / name.partition(".")[0]
        if (file := top.with_name(f"{top.name}.py")).is_file():
            yield file
        elif (top / "__init__.py").is_file():
            yield from top.rglob("*.py")


def _words_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and 0 < len(node.value) <= _LONGEST_NAME:
            yield node.value
    if any(name.startswith("crewpilot.llm") for name in _imports_in(tree)):
        yield from _MODEL_VARIABLES


def _notes_on(word: str, policy: Path) -> list[str]:
    if not word.isprintable():
        return []
    if word not in os.environ:
        return _notes_on_files(word, policy)
    if word in _SESSION_VARIABLES or _secrets.is_secret_variable(word):
        return []
    return [f"{word}={_secrets.hidden(os.environ[word])}", *_notes_on_files(os.environ[word], policy)]


def _notes_on_files(name: str, policy: Path) -> list[str]:
    notes = []
    for place in {Path(os.path.realpath(folder / name)) for folder in (policy.parent, Path.cwd())}:
        # Results change with every run.
        if place.suffix == ".jsonl" or policy.is_relative_to(place) or Path.cwd().is_relative_to(place):
            continue
        try:
            found = list(itertools.islice(place.rglob("*"), _MOST_FILES + 1)) if os.path.isdir(place) else [place]
            if len(found) > _MOST_FILES:
                return [uuid.uuid4().hex]
            files = [file for file in found if os.path.isfile(file) and file.suffix != ".pyc"]
            notes += [f"{name} {file.relative_to(place)} {_of_file(file)}" for file in files]
        except OSError:
            return [uuid.uuid4().hex]
    return notes
