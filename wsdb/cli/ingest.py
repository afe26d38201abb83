"""`wsdb ingest`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsdb
from wsdb.cli.common import Db, Replace, app, new_app

ingest = new_app("Load WordNet, word pairs, vectors or scores.\n\nExample: wsdb ingest dataset SimLex-999.txt")
app.add_typer(ingest, name="ingest")

Name = Annotated[str | None, Option(help="The name to use. [default: the file's]")]
Pos = Annotated[str | None, Option(metavar="n|v|a|r", help="The part of speech of words that the file does not tag.")]
Kind = Annotated[str | None, Option(metavar="similarity|relatedness", help="What the ratings measure.")]
Family = Annotated[str | None, Option(metavar="NAME", help="Datasets of one family count as one piece of evidence.")]
Columns = Annotated[str | None, Option(metavar="W1,W2,GOLD", help="The columns, by header or by number from 1.")]
MethodClass = Annotated[str | None, Option("--class", metavar="CLASS", help="The class of method, such as text-based.")]


@ingest.command()
def dataset(
    sources: Annotated[
        list[str], Argument(metavar="PATH_OR_NAME...", help="Files, or names from `wsdb list benchmarks`.")
    ],
    name: Name = None,
    pos: Pos = None,
    kind: Kind = None,
    family: Family = None,
    columns: Columns = None,
    gold: Annotated[Path | None, Option(metavar="FILE", help="A second file with the ratings, one a line.")] = None,
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Load word pairs, with or without ratings.

    Example: wsdb ingest dataset ratings.csv --kind similarity --pos n
    """
    outcomes = wsdb.Warehouse(db).ingest_dataset(
        sources, name=name, pos=pos, kind=kind, family=family, columns=columns, gold=gold, replace=replace
    )
    print(*outcomes, sep="\n")


@ingest.command()
def embeddings(
    path: Annotated[str, Argument(help="A file of vectors, hf:OWNER/MODEL or an encoder's folder.")],
    name: Name = None,
    first: Annotated[int | None, Option(metavar="N", help="Keep only the first N words.")] = None,
    needed: Annotated[bool, Option("--needed", help="Keep only the words that the loaded datasets need.")] = False,
    language: Annotated[str | None, Option(metavar="CODE", help="Keep the tokens that start with /c/CODE/.")] = None,
    member: Annotated[str | None, Option(metavar="NAME", help="The file to read from a zip.")] = None,
    words: Annotated[Path | None, Option(metavar="FILE", help="The word list of a .npy matrix.")] = None,
    senses: Annotated[Path | None, Option(metavar="FILE", help="NASARI's file of words and senses.")] = None,
    engine: Annotated[str | None, Option(metavar="onnx|torch", help="What runs an encoder.")] = None,
    pooling: Annotated[str | None, Option(metavar="mean|cls|...", help="Override an encoder's own pooling.")] = None,
    method_class: MethodClass = None,
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Load word vectors, or an encoder that makes them.

    Example: wsdb ingest embeddings glove.6B.300d.txt --name glove
    """
    outcome = wsdb.Warehouse(db).ingest_embeddings(
        path,
        name=name,
        first=first,
        language=language,
        member=member,
        words=words,
        senses=senses,
        needed=needed,
        engine=engine,
        pooling=pooling,
        method_class=method_class,
        replace=replace,
    )
    print(outcome)


@ingest.command()
def scores(
    path: Annotated[Path, Argument(help="Two words and a column for each method.")],
    dataset: Annotated[
        str | None, Option(metavar="NAME", help="The dataset, new or loaded. [default: the file's name]")
    ] = None,
    missing: Annotated[str | None, Option(metavar="VALUE", help="What the file writes for an unscored pair.")] = None,
    kind: Kind = None,
    family: Family = None,
    pos: Pos = None,
    columns: Columns = None,
    method_class: MethodClass = None,
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Load per-pair scores that another tool made.

    Example: wsdb ingest scores my_model.csv --dataset WS353 --missing -1
    """
    outcome = wsdb.Warehouse(db).ingest_scores(
        path,
        dataset=dataset,
        missing=missing,
        kind=kind,
        family=family,
        pos=pos,
        columns=columns,
        method_class=method_class,
        replace=replace,
    )
    print(outcome)
