"""The finished runs of a sweep, as lines of JSON that are only ever added to."""

import hashlib
import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from . import _native
from ._convert import File, plain
from .emotion_models import EmotionModel, OccModel
from .floor import Floor, People, Place
from .mapping import Mapping
from .population import Population
from .study import Study

HEADER = b'{"ca2rve_sweep": 1}\n'
FILE_SETTINGS = ("input", "routes", "mapping", "participants", "resume")


def _described(value: object) -> object:
    if isinstance(value, Mapping):
        return value.to_toml()
    if isinstance(value, Population | EmotionModel | OccModel):
        return value._json
    if isinstance(value, Study | pd.DataFrame):
        return (value.scores() if isinstance(value, Study) else value).to_csv()
    if isinstance(value, Floor | People | Place):
        return vars(value) if isinstance(value, Place) else value._written()
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if callable(value) and hasattr(value, "__qualname__"):
        return f"{value.__module__}.{value.__qualname__}"
    return plain(value)


class Journal:
    def __init__(self, path: File) -> None:
        self._path, self._digests = Path(path), dict[str, str]()
        self.results: dict[str, dict[str, Any]] = {}
        text = self._path.read_bytes() if self._path.exists() else b""
        if not (text.startswith(HEADER) or HEADER.startswith(text)):
            raise ValueError(f"{path} is not the journal of a sweep in version 1, and was left alone")
        for line in text.splitlines()[1:]:
            try:
                entry = json.loads(line)
                self.results[entry["key"]] = entry["result"]
            except (ValueError, KeyError, TypeError):
                # It was cut off as it was written, and its run is done again.
                continue
        self._append(HEADER[len(text) :] or (b"" if text.endswith(b"\n") else b"\n"))

    def key(self, run: Callable[..., object], settings: dict[str, Any]) -> str:
        """It changes with the settings, the files that they name, the name of `run`, and the version."""
        files = [self._digest(settings.get(name)) for name in FILE_SETTINGS]
        if isinstance(floor := settings.get("floor"), Floor):
            files.append(self._digest(floor.plan) if isinstance(floor.plan, os.PathLike) else None)
        text = json.dumps([_native.VERSION, run, settings, files], default=_described, sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()

    def add(self, key: str, result: dict[str, Any]) -> None:
        self._append(json.dumps({"key": key, "result": result}).encode() + b"\n")

    def _digest(self, value: object) -> object:
        if isinstance(value, list | tuple):
            return [self._digest(item) for item in value]
        if not (isinstance(value, str | os.PathLike) and os.path.isfile(value)):
            return None
        if str(value) not in self._digests:
            with open(value, "rb") as file:
                self._digests[str(value)] = hashlib.file_digest(file, "sha256").hexdigest()
        return self._digests[str(value)]

    def _append(self, line: bytes) -> None:
        with self._path.open("ab") as file:
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
