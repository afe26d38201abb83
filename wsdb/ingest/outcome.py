"""What all ingests share: names, the rule on used names, and the account of what was done."""

import re
from dataclasses import dataclass
from pathlib import Path

from wsdb.errors import WsdbError, check_name

FILE_ENDINGS = re.compile(
    r"(\.(csv|tsv|tab|txt|dat|xlsx|parquet|jsonl?|ndjson|vec|bin|emb|ppv|npy|obo|xml|gz|bz2|xz|zip))+$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Ingested:
    name: str
    # added, replaced or unchanged
    status: str
    summary: str

    def __str__(self) -> str:
        return f"{self.name}: {self.status}; {self.summary}"


def name_for(path: Path, given: str | None) -> str:
    return check_name((FILE_ENDINGS.sub("", path.name) or path.name) if given is None else given)


def status_of(what: str, name: str, stored_hash: str | None, new_hash: str, replace: bool) -> str:
    if stored_hash is None:
        return "added"
    if stored_hash == new_hash:
        return "unchanged"
    if not replace:
        raise WsdbError(
            f"The {what} '{name}' is already loaded, with other content. "
            "Give --replace to replace it, or another name to keep both."
        )
    return "replaced"
