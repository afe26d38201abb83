"""Finding WordNet's database files: in a folder, in a zip, or among NLTK's corpora."""

import zipfile
import zlib
from pathlib import Path

from wsdb.errors import WsdbError

Folder = Path | zipfile.Path
NLTK_PREFIX = "nltk:"
# WordNet 3.0's largest file has 15 MB.
MAX_FILE_BYTES = 1 << 30


def find_database(source: str) -> Folder:
    """The folder that holds `data.noun`, at most two levels below what the user named."""
    path = nltk_corpus(source.removeprefix(NLTK_PREFIX)) if source.startswith(NLTK_PREFIX) else Path(source)
    if not path.exists():
        raise WsdbError(f"{path} does not exist. Give WordNet's folder or zip, nltk:wordnet, or nothing.")
    if not path.is_dir() and not zipfile.is_zipfile(path):
        raise WsdbError(f"{path} is neither a folder nor a whole zip. Give the one with WordNet's data.noun.")
    level: list[Folder] = [path if path.is_dir() else zipfile.Path(path)]
    for _ in range(3):
        found = [folder for folder in level if (folder / "data.noun").exists()]
        if len(found) > 1:
            raise WsdbError(f"{path} holds several WordNets: {', '.join(map(str, found))}. Give one of them.")
        if found:
            return found[0]
        level = [inner for folder in level for inner in folder.iterdir() if inner.is_dir()]
    raise WsdbError(f"{path} has no data.noun. Give the folder or zip with WordNet's database files.")


def read_file(folder: Folder, name: str) -> bytes:
    """The file's bytes; none if it is absent."""
    file = folder / name
    if not file.exists():
        return b""
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise WsdbError(f"{file} cannot be unpacked ({error}). Get a complete copy.") from error
    if len(content) > MAX_FILE_BYTES:
        raise WsdbError(f"{file} is over the limit of 1 GiB for one of WordNet's files.")
    return content


def nltk_corpus(name: str) -> Path:
    import nltk

    def installed() -> Path | None:
        places = (Path(root, "corpora", name + ending) for root in nltk.data.path for ending in ("", ".zip"))
        return next((place for place in places if name and place.exists()), None)

    if not installed():
        try:
            nltk.download(name, quiet=True, raise_on_error=True)
        except (ValueError, OSError) as error:
            raise WsdbError(
                f"NLTK has no corpus '{name}' here and could not download it: {str(error).strip()} "
                "Set NLTK_DATA to the folder that has it, or give its path."
            ) from error
    if path := installed():
        return path
    raise WsdbError(f"NLTK's '{name}' is not a corpus. Try nltk:wordnet or nltk:wordnet31.")
