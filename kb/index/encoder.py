"""Text to unit vectors: the default model by ONNX Runtime, any other by sentence-transformers."""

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
_MODEL_FILE = "onnx/model_quantized.onnx"
_TOKENIZER_FILE = "tokenizer.json"


class Encoder(Protocol):
    def encode(self, texts: Sequence[str]) -> Vectors:
        """One row of unit length per text."""


def _cached_snapshot() -> Path | None:
    """Look in the hub's cache directly: importing its client would double a cold search."""
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    home = Path(os.environ.get("HF_HOME") or user_cache / "huggingface")
    hub = Path(os.environ.get("HF_HUB_CACHE") or home / "hub").expanduser()
    snapshots = hub.glob(f"models--{DEFAULT_MODEL.replace('/', '--')}/snapshots/*")
    whole = (s for s in snapshots if (s / _MODEL_FILE).exists() and (s / _TOKENIZER_FILE).exists())
    return min(whole, default=None)


def _ask_hub(model: str) -> None:
    """Fail at once where the hub is out of reach. A download would retry for minutes."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import EntryNotFoundError

    # The caller gives the one warning that matters.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    with suppress(EntryNotFoundError):
        get_hf_file_metadata(hf_hub_url(model, "config.json"))


def _model_files() -> tuple[str, str]:
    if snapshot := _cached_snapshot():
        return str(snapshot / _MODEL_FILE), str(snapshot / _TOKENIZER_FILE)
    from huggingface_hub import hf_hub_download

    _ask_hub(DEFAULT_MODEL)
    tokenizer = hf_hub_download(DEFAULT_MODEL, _TOKENIZER_FILE)
    return hf_hub_download(DEFAULT_MODEL, _MODEL_FILE), tokenizer


class OnnxEncoder:
    def __init__(self, most_tokens: int = MOST_TOKENS) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        model, tokenizer = _model_files()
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
        name = str(folder or (model if "/" in model else f"sentence-transformers/{model}"))
        from sentence_transformers import SentenceTransformer

        # It picks a GPU where there is one. A cached model stays as it is: a newer one of the
        # same name would give vectors that do not fit the stored ones.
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


def model_key(model: str) -> str:
    """The name under which vectors are stored. A folder's changes with its files."""
    if (folder := _local_folder(model)) is None:
        return model
    newest = max((int(p.stat().st_mtime) for p in folder.rglob("*") if p.is_file()), default=0)
    return f"{folder.resolve()}@{newest}"


def load_encoder(model: str) -> Encoder:
    try:
        if model == DEFAULT_MODEL:
            return OnnxEncoder()
        return SentenceTransformersEncoder(model)
    except Exception as error:  # The hub, the runtime and the tokenizer each have their own.
        cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        raise ModelError(f"The model {model} could not be loaded: {cause}") from error
