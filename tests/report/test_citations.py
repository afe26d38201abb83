from wsdb.citations import ENTRIES, bibliography, bibtex, key_of
from wsdb.measures import IC_MODELS, MEASURES
from wsdb.readers.catalogue import RECOGNISED
from wsdb.training.job import ALGORITHMS


def test_all_that_wsdb_cites_has_an_entry():
    cited = {each.cite for each in [*MEASURES.values(), *IC_MODELS.values(), *RECOGNISED, *ALGORITHMS.values()]}
    assert cited - ENTRIES.keys() == set()


def test_entries_have_distinct_keys_and_the_fields_that_bibtex_requires():
    assert len(set(map(key_of, ENTRIES))) == len(ENTRIES)
    for entry in map(bibtex, ENTRIES):
        assert all(f"  {field} = " in entry for field in ["author", "title", "year"])


def test_an_entry_in_full():
    assert bibliography(["Miller 1995", "Miller 1995"]).splitlines() == [
        "@article{miller1995,",
        "  author = {Miller, G. A.},",
        "  title = {{WordNet}: A lexical database for {English}},",
        "  journal = {Commun. ACM},",
        "  year = {1995},",
        "  volume = {38},",
        "  number = {11},",
        "  pages = {39--41},",
        "}",
    ]


def test_two_papers_of_one_year_go_to_the_right_formulas():
    assert "model of information content" in bibtex(IC_MODELS["zhou"].cite)
    assert "model of semantic similarity" in bibtex(MEASURES["zhou"].cite)
    assert "family of information content models" in bibtex(IC_MODELS["cond_prob_uniform"].cite)
    assert "similarity measures" in bibtex(MEASURES["cos_jc"].cite)


def test_an_unknown_source_gives_a_minimal_entry():
    assert bibtex("Doe & Roé} 2031") == "@misc{doeroe2031,\n  key = {doeroe2031},\n  note = {Doe \\& Roé 2031},\n}\n"
