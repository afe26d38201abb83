"""OBO ontologies. `is_a` makes the taxonomy; a term goes by its identifiers, its name and its exact synonyms."""

import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from wsdb.errors import WsdbError
from wsdb.readers.formats import read_bytes
from wsdb.readers.lexicon import Lexicon
from wsdb.readers.ontology_parts import assemble, text_table
from wsdb.wording import count_of

RELATIONS = {"part_of": "part holonym", "has_part": "part meronym"}
Rows = list[tuple[str | None, ...]]


def read_obo(path: Path, notify: Callable[[str], None]) -> Lexicon:
    concepts, names, synonyms, edges, obsolete = Rows(), Rows(), Rows(), Rows(), set[str]()
    for term, clauses in _terms(path):
        if any(clause.obsolete for clause in clauses.get("is_obsolete", [])):
            obsolete.add(term)
            continue
        name = next((clause.name.strip() for clause in clauses.get("name", [])), term)
        concepts.append((term, name, next((clause.definition for clause in clauses.get("def", [])), None)))
        names += [(term, name), (term, term), *((term, str(clause.alt_id)) for clause in clauses.get("alt_id", []))]
        synonyms += [(term, each.synonym.desc) for each in clauses.get("synonym", []) if each.synonym.scope == "EXACT"]
        edges += [(term, "hypernym", str(clause.term)) for clause in clauses.get("is_a", [])]
        for clause in clauses.get("relationship", []):
            edges.append((term, RELATIONS.get(str(clause.typedef), f"relationship {clause.typedef}"), str(clause.term)))
    if obsolete:
        notify(f"{path}: left out {count_of(len(obsolete), 'obsolete term')}.")
    # Other relationships often point into other ontologies, and play no part in the taxonomy.
    known = {concept[0] for concept in concepts}
    edges = [edge for edge in edges if edge[2] in known or (edge[1] == "hypernym" and edge[2] not in obsolete)]
    labels = text_table(names + synonyms, "id", "lemma")
    links = text_table(edges, "source", "relation", "target")
    return assemble(path, path.name, text_table(concepts, "id", "name", "gloss"), labels, links)


def _terms(path: Path) -> Iterator[tuple[str, dict[str, list[Any]]]]:
    """Each term's identifier, and its clauses by tag."""
    import fastobo

    try:
        # The parser takes no byte-order mark, no last line without its end, and no line of comment within a term.
        text = re.sub(r"(?m)^[ \t]*!.*", "", read_bytes(path).decode("utf-8-sig")) + "\n"
        for frame in fastobo.iter(io.BytesIO(text.encode()), threads=1):
            if isinstance(frame, fastobo.term.TermFrame):
                clauses: dict[str, list[Any]] = {}
                for clause in frame:
                    clauses.setdefault(clause.raw_tag(), []).append(clause)
                yield str(frame.id), clauses
    except SyntaxError as error:
        raise WsdbError(f"{path}, line {error.lineno}: not valid OBO ({error.msg}). Correct that line.") from error
    except ValueError as error:
        raise WsdbError(f"{path} is not valid OBO in UTF-8: {error}") from error
