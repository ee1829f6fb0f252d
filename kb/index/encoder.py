"""Text to unit vectors: the default model by ONNX Runtime, any other by sentence-transformers."""

import hashlib
import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from kb.errors import ModelError
from kb.settings import DEFAULT_MODEL, NO_MODEL, from_home

Vectors = NDArray[np.float32]

MOST_TOKENS = 96
_FILES = "onnx/model_quantized.onnx", "tokenizer.json"
# Release 1 stored the vectors of these files under the model's bare name.
_FIRST_DIGEST = "6ea94d8f890e7e0e"


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Vectors:
        """One row of unit length per text."""


def _hub_folder(model: str) -> Path:
    """Look in the hub's cache directly: importing its client would double a cold search."""
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    home = Path(os.environ.get("HF_HOME") or user_cache / "huggingface")
    hub = os.environ.get("HF_HUB_CACHE") or os.environ.get("HUGGINGFACE_HUB_CACHE") or home / "hub"
    return Path(hub).expanduser() / f"models--{_hub_name(model).replace('/', '--')}"


def _hub_name(model: str) -> str:
    return model if "/" in model else f"sentence-transformers/{model}"


def _cached_files() -> list[Path]:
    snapshots = _hub_folder(DEFAULT_MODEL).glob("snapshots/*")
    found = ([snapshot / name for name in _FILES] for snapshot in snapshots)
    return min((files for files in found if all(map(Path.exists, files))), default=[])


def _ask_hub(model: str) -> None:
    """Fail at once where the hub is out of reach. A download would retry for minutes."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import EntryNotFoundError

    # The caller gives the one warning that matters.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    with suppress(EntryNotFoundError):
        get_hf_file_metadata(hf_hub_url(model, "config.json"))


def _download() -> list[str]:
    from huggingface_hub import hf_hub_download

    _ask_hub(DEFAULT_MODEL)
    return [hf_hub_download(DEFAULT_MODEL, name) for name in _FILES]


class OnnxEncoder:
    def __init__(self, most_tokens: int = MOST_TOKENS) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It counts only before the import.
        import onnxruntime
        from tokenizers import Tokenizer

        model, tokenizer = map(str, _cached_files() or _download())
        self._tokenizer = Tokenizer.from_file(tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(most_tokens)
        options = onnxruntime.SessionOptions()
        # Short texts gain more from running side by side than from sharing threads.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            model, options, providers=["CPUExecutionProvider"]
        )

    def _encode_one(self, text: str) -> Vectors:
        """Alone, since the model quantises per batch: a vector must not depend on neighbours."""
        tokens = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        pooled: Vectors = self._session.run(None, inputs)[0][0].mean(axis=0)
        return pooled / np.linalg.norm(pooled)

    def encode(self, texts: Sequence[str]) -> Vectors:
        if len(texts) == 1:
            return self._encode_one(texts[0])[None]
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return np.stack(list(pool.map(self._encode_one, texts)))


class SentenceTransformersEncoder:
    def __init__(self, model: str) -> None:
        folder = _local_folder(model)
        if folder is None and model.startswith(("/", ".", "~")):
            raise ModelError("there is no such folder")
        if find_spec("sentence_transformers") is None:
            raise ModelError("it needs knownfix's `models` extra")
        name = str(folder or _hub_name(model))
        from sentence_transformers import SentenceTransformer

        # It picks a GPU where there is one. A cached model is not updated, which would re-embed.
        try:
            self._model = SentenceTransformer(name, local_files_only=True)
        except (OSError, ValueError, TypeError):
            if folder:
                raise
            _ask_hub(name)
            self._model = SentenceTransformer(name)
        self._model.max_seq_length = min(self._model.max_seq_length or MOST_TOKENS, MOST_TOKENS)

    def encode(self, texts: Sequence[str]) -> Vectors:
        found = self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(found, dtype=np.float32)


def _local_folder(model: str) -> Path | None:
    folder = from_home(model)
    is_local = model not in (DEFAULT_MODEL, NO_MODEL) and os.path.isdir(folder)  # noqa: PTH112
    return folder if is_local else None


def _digest(files: list[Path]) -> str:
    running = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: running)
    return running.hexdigest()[:16]


def model_key(model: str) -> str:
    """The name under which vectors are stored. It changes with the model's files."""
    if folder := _local_folder(model):
        newest = max((int(p.stat().st_mtime) for p in folder.rglob("*") if p.is_file()), default=0)
        return f"{folder.resolve()}@{newest}"
    with suppress(OSError):
        if model != DEFAULT_MODEL:
            return f"{model}@{(_hub_folder(model) / 'refs' / 'main').read_text()[:16]}"
        if files := _cached_files():
            digest = _digest(files)
            return model if digest == _FIRST_DIGEST else f"{model}@{digest}"
    return model


def load_encoder(model: str) -> Encoder:
    try:
        if model == DEFAULT_MODEL:
            return OnnxEncoder()
        return SentenceTransformersEncoder(model)
    except Exception as error:  # The hub, the runtime and the tokenizer each have their own.
        cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        raise ModelError(f"The model {model} could not be loaded: {cause}") from error
