"""Files of models on the Hugging Face hub, through its own client and cache."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from wsdb.errors import WsdbError
from wsdb.progress import log

PREFIX = "hf:"
PATIENCE_SECONDS = 10
EXTRAS = {"hub": ("huggingface_hub", "onnxruntime", "tokenizers"), "torch": ("sentence_transformers",)}


def has_extra(extra: str) -> bool:
    return all(map(find_spec, EXTRAS[extra]))


def missing_extra(what: str, extra: str) -> WsdbError:
    return WsdbError(f"{what} needs the extra '{extra}'. Install it with `pip install \".[{extra}]\"` in wsdb's clone.")


def is_reachable(name: str, seconds: float = 3) -> bool:
    """Whether the `hub` extra is installed and the hub answers for this model within that time."""
    if not has_extra("hub"):
        return False
    from huggingface_hub import model_info

    repository, _, revision = name.removeprefix(PREFIX).partition("@")
    answers = []

    def ask() -> None:
        with suppress(WsdbError), _plain_errors(repository):
            answers.append(model_info(repository, revision=revision or None, timeout=seconds))

    # The client's timeout does not cover looking up the host's name.
    asking = threading.Thread(target=ask, daemon=True)
    asking.start()
    asking.join(seconds)
    return bool(answers)


@dataclass(frozen=True)
class Snapshot:
    """A model at one commit."""

    repository: str
    revision: str

    def download(self, names: list[str]) -> Path:
        """The folder that holds these files. Those in the cache need no network."""
        with _plain_errors(self.repository):
            from huggingface_hub import hf_hub_download

            paths = [hf_hub_download(self.repository, name, revision=self.revision) for name in names]
        return Path(paths[0]).parents[names[0].count("/")]


class Unreachable(WsdbError):
    """The hub gave no answer, as opposed to a refusal."""


def look_up(name: str) -> tuple[Snapshot, list[str]]:
    """The commit that `owner/model` or `owner/model@revision` stands for, and its files."""
    repository, _, revision = name.partition("@")
    try:
        with _plain_errors(repository):
            from huggingface_hub import model_info

            info = model_info(repository, revision=revision or None, timeout=PATIENCE_SECONDS)
    except Unreachable:
        if not (folder := _cached(repository, revision or None)):
            raise
        log.warning(f"The Hugging Face hub cannot be reached, so {repository} comes from its cache.")
        return Snapshot(repository, folder.name), files_in(folder)
    snapshot = Snapshot(repository, str(info.sha))
    # Only a download by branch makes the cache remember the branch's commit, which `_cached` needs.
    names = [file.rfilename for file in info.siblings or []]
    if "config.json" in names:
        Snapshot(repository, revision or "main").download(["config.json"])
    return snapshot, names


def files_in(folder: Path) -> list[str]:
    """Models keep nothing deeper than one folder down."""
    paths = [*folder.glob("*"), *folder.glob("*/*")]
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file())


def _cached(repository: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(repository, "config.json", revision=revision)
    return Path(config).parent if isinstance(config, str) else None


@contextmanager
def _plain_errors(repository: str) -> Iterator[None]:
    if not find_spec("huggingface_hub"):
        raise missing_extra(f"{PREFIX}{repository}", "hub")
    from huggingface_hub.errors import HFValidationError

    try:
        yield
    except HFValidationError as error:
        raise WsdbError(f"'{repository}' is no name of a model. Write it as {PREFIX}OWNER/MODEL.") from error
    # The client's errors of transport come from an HTTP library that differs between its releases.
    except Exception as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status in (401, 403, 404):
            raise WsdbError(
                f"The Hugging Face hub does not give {repository} (HTTP {status}). Check the name and any "
                "@revision; for a private or gated model, log in with `hf auth login`."
            ) from error
        if isinstance(error, OSError) and error.filename:
            raise
        raise Unreachable(
            f"Cannot reach the Hugging Face hub for {repository} ({type(error).__name__}). "
            "Check the connection and try again, or give the path of a folder that holds the model."
        ) from error
