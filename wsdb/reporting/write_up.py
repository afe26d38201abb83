"""A methods paragraph for a paper, and the BibTeX of all that it cites."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from wsdb import citations
from wsdb.measures import IC_MODELS
from wsdb.reporting.contents import Contents
from wsdb.wording import count_of, in_words


@dataclass(frozen=True)
class WriteUp:
    paragraph: str
    bibtex: str


class _Sources:
    """Names with their sources, remembering which were cited."""

    def __init__(self) -> None:
        self.cited: set[str] = set()

    def cite(self, name: str, source: str | None) -> str:
        if not source:
            return name
        self.cited.add(source)
        return f"{name} ({source})"

    def listing(self, sources: dict[str, str | None]) -> str:
        """'a and b (Lin 1998); c': names that share a source give it once, and those without one come last."""
        by_source: dict[str | None, list[str]] = defaultdict(list)
        for name, source in sorted(sources.items(), key=lambda item: item[1] is None):
            by_source[source].append(name)
        groups = [self.cite(in_words(names, len(names)), source) for source, names in by_source.items()]
        has_long_group = any(len(names) > 1 for names in by_source.values())
        return "; ".join(groups) if has_long_group else in_words(groups, len(groups))


def write_up(contents: Contents) -> WriteUp:
    sources = _Sources()
    paragraph = " ".join([*_materials(contents, sources), *_statistics(contents, sources)])
    return WriteUp(paragraph, citations.bibliography(sources.cited))


def _materials(contents: Contents, sources: _Sources) -> Iterator[str]:
    scored = set(contents.correlations.distinct("dataset"))
    datasets = {row["dataset"]: row["citation"] for row in contents.datasets.rows if row["dataset"] in scored}
    yield (
        f"We evaluated {count_of(len(contents.methods), 'word-similarity method')} with wsdb "
        f"{contents.versions['wsdb']} on {sources.listing(datasets)}."
    )
    by_kind: dict[str, dict[str, str | None]] = defaultdict(dict)
    for method in sorted(contents.methods, key=lambda row: row["method"]):
        # A grid of settings is one measure to the reader of a paper.
        settings: dict[str, str] = method["settings"] if method["kind"] == "measure" else {}
        by_kind[method["kind"]][settings.get("measure") or method["method"]] = method["citation"]
        if ic := settings.get("ic"):
            by_kind["ic"][ic] = IC_MODELS[ic].cite if ic in IC_MODELS else None
    for taxonomy in contents.taxonomies:
        by_kind["taxonomy"][taxonomy["title"]] = "Miller 1995" if "WordNet" in taxonomy["title"] else None
    openings = {
        "measure": "We computed these measures: {}.",
        "taxonomy": "Concepts came from {}.",
        "ic": "Information content came from these models: {}.",
        "model": "We took the cosine of the word vectors of {}.",
        "imported": "We imported the scores of {}.",
    }
    for kind in dict.fromkeys([*openings, *by_kind]):
        if by_kind[kind] and kind != "combination":
            yield openings.get(kind, "We also evaluated {}.").format(sources.listing(by_kind[kind]))
    for method in contents.methods:
        if method["kind"] == "combination":
            description = method["description"]
            yield f"The combination {method['method']} is {description[:1].lower()}{description[1:]}"


def _statistics(contents: Contents, sources: _Sources) -> Iterator[str]:
    yield (
        "On each dataset we report Pearson's and Spearman's correlations with the human ratings, and "
        f"{sources.cite('their harmonic mean', 'Lastra-Díaz et al. 2019')}, over the pairs that a method scored, "
        "beside its coverage. Methods were ranked by mean Spearman correlation over all rated pairs, an unscored pair "
        "taking the method's median score on that dataset. Datasets that share most of their pairs formed a family, "
        "and each family had the same weight. The 95% intervals came from "
        f"{sources.cite('the influence function', 'Hampel 1974')} of Spearman's correlation, with each distinct word "
        "pair as one observation."
    )
    if any(standing.pairwise for standing in contents.standings):
        correction = sources.cite("Holm's correction", "Holm 1979")
        yield (
            "The same influences gave a two-sided test of each method against the leader, and of the leading methods "
            f"against each other, at the 5% level with {correction}."
        )
    if any(standing.across_families for standing in contents.standings):
        tests = sources.cite("Friedman's test and Nemenyi's critical difference", "Demšar 2006")
        yield f"Across families, the leading methods were compared by {tests}."
    if any(standing.gains and standing.gains.rows for standing in contents.standings):
        yield "Each combination was tested against its best member."
    if any(standing.ic_grid.rows for standing in contents.standings):
        yield "Information content models were compared on these same datasets, so the best one's figure is optimistic."
