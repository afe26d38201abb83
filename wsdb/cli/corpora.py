"""`wsdb ingest` for corpora, analogies and translation models."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsdb
from wsdb.cli import probing, train  # noqa: F401 (they add their commands)
from wsdb.cli.common import Db, Replace
from wsdb.cli.ingest import Name, ingest


@ingest.command()
def corpus(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Text or JSON Lines: files, folders or archives.")],
    name: Annotated[str | None, Option(help="The name to use. [default: the path's, or 'corpus' for several]")] = None,
    stem: Annotated[bool, Option("--stem", help="Count stems, and look words up by theirs.")] = False,
    language: Annotated[str | None, Option(metavar="NAME", help="The stemmer's language. [default: english]")] = None,
    lines: Annotated[str, Option(metavar="auto|wrapped|sentences|documents", help="What the lines are.")] = "auto",
    field: Annotated[str, Option(metavar="NAME", help="The field of a JSON record that holds its text.")] = "text",
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Load text, to count in it as in pmi:corpus=NAME, or to train vectors on it.

    Example: wsdb ingest corpus articles/ more.jsonl.gz --name news
    """
    warehouse = wsdb.Warehouse(db)
    print(
        warehouse.ingest_corpus(
            paths, name=name, stem=stem, language=language, lines=lines, field=field, replace=replace
        )
    )


@ingest.command()
def analogies(
    path: Annotated[Path, Argument(help="Four words on each line; a line such as ': family' starts a section.")],
    name: Name = None,
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Load analogy questions, for `wsdb analogies` to answer.

    Example: wsdb ingest analogies questions-words.txt
    """
    print(wsdb.Warehouse(db).ingest_analogies(path, name=name, replace=replace))


@ingest.command()
def translation(
    source: Annotated[str, Argument(help="hf:OWNER/MODEL or a model's folder.")],
    name: Annotated[str | None, Option(help="The name to use. [default: the model's]")] = None,
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Load the input embeddings of a translation model as word vectors.

    Example: wsdb ingest translation hf:google-t5/t5-small
    """
    print(wsdb.Warehouse(db).ingest_translation(source, name=name, replace=replace))
