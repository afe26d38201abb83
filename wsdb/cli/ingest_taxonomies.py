"""`wsdb ingest` for taxonomies and their corpus counts."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import wsdb
from wsdb.cli.common import Db, Replace
from wsdb.cli.ingest import Name, ingest


@ingest.command()
def wordnet(
    path: Annotated[str | None, Argument(help="A database folder or zip, a WN-LMF file, or nltk:NAME.")] = None,
    name: Annotated[str, Option(help="The name to use, as in lin:taxonomy=NAME.")] = "wordnet",
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Load WordNet; with no PATH, the built-in 3.0, which has no glosses.

    Example: wsdb ingest wordnet nltk:wordnet31 --name wn31
    """
    print(wsdb.Warehouse(db).ingest_wordnet(path, name=name, replace=replace))


@ingest.command()
def ontology(
    path: Annotated[Path, Argument(help="OBO, WN-LMF, or rows of child, parent and labels.")],
    name: Name = None,
    annotations: Annotated[
        Path | None, Option(metavar="FILE", help="Things, such as genes, and their concepts.")
    ] = None,
    columns: Annotated[
        str | None, Option(metavar="THING,CONCEPT", help="The columns of that file. [default: 1,2]")
    ] = None,
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Load another taxonomy, for use as in lin:taxonomy=NAME.

    Example: wsdb ingest ontology hp.obo --name hpo
    """
    print(
        wsdb.Warehouse(db).ingest_ontology(path, name=name, annotations=annotations, columns=columns, replace=replace)
    )


@ingest.command()
def ic(
    path: Annotated[str, Argument(help="A count file such as ic-brown.dat, a folder or zip of them, or nltk:NAME.")],
    name: Name = None,
    taxonomy: Annotated[str, Option(metavar="NAME", help="The WordNet that was counted.")] = "wordnet",
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Load corpus counts, for use as in resnik:ic=NAME.

    Example: wsdb ingest ic ic-brown.dat
    """
    print(*wsdb.Warehouse(db).ingest_ic(path, name=name, taxonomy=taxonomy, replace=replace), sep="\n")
