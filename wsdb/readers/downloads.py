"""Files with a pinned checksum, downloaded once into a cache."""

import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from wsdb.errors import WsdbError
from wsdb.progress import log
from wsdb.readers.streams import open_stream

PATIENCE_SECONDS = 15


@dataclass(frozen=True)
class Download:
    url: str
    # Of the file itself, so that it holds when an archive is packed anew.
    sha256: str
    # The file's name, or the end of its path, if the address is that of a zip.
    member: str | None = None


def download(wanted: Download) -> Path:
    """The file in the cache: $WSDB_CACHE, else the user's usual one. A damaged copy is fetched again."""
    import pooch

    def fetch(url: str, output: str, _: object) -> None:
        log.info(f"Downloading {url}")
        with tempfile.TemporaryDirectory() as folder:
            received = Path(folder, url.rpartition("/")[2])
            pooch.HTTPDownloader(timeout=PATIENCE_SECONDS)(url, received, None)
            if not wanted.member:
                shutil.copyfile(received, output)
                return
            with open_stream(received, wanted.member) as stream, Path(output).open("wb") as file:
                file.writelines(stream.blocks())

    pooch.get_logger().setLevel("WARNING")
    cache = Path(os.environ.get("WSDB_CACHE") or pooch.os_cache("wsdb")).expanduser()
    name = (wanted.member or wanted.url).rpartition("/")[2]
    way_out = "Get the file another way and give its path; wsdb recognises it by its content."
    try:
        return Path(pooch.retrieve(wanted.url, wanted.sha256, name, cache / wanted.sha256[:16], downloader=fetch))
    except OSError as error:
        if error.errno:
            raise WsdbError(f"Cannot write in {cache} ({error.strerror}). Set WSDB_CACHE to another folder.") from error
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"HTTP {status}" if status else type(error).__name__
        raise WsdbError(f"Cannot download {wanted.url} ({cause}). {way_out}") from error
    except (ValueError, WsdbError) as error:
        raise WsdbError(f"{wanted.url} does not give the {name} whose checksum wsdb has pinned. {way_out}") from error
