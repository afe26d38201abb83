"""Measures and IC models, each one declaration. Importing a module here registers what it declares.

These modules import NumPy alone, because every command reads the declarations and few need the kernels.
"""

from importlib import import_module

from wsdb.measures.declare import IC_MODELS, MEASURES, IcModel, Measure, split_ic

# In the order in which listings show them.
for _module in (
    "survey",
    "pairwise",
    "groupwise",
    "as_nltk",
    "gloss_and_graph",
    "senses_and_relations",
    "corpus",
    "ic_closed",
    "ic_probability",
    "ic_outside",
):
    import_module(f"{__name__}.{_module}")

# A measure with this ending is the same measure with the setting path=ancspl.
ANCSPL = "_ancspl"
GROUPS = {
    "survey": [name for name, each in MEASURES.items() if each.survey],
    "taxonomy": [name for name, each in MEASURES.items() if each.space == "hierarchy"]
    + [name + ANCSPL for name, each in MEASURES.items() if each.has_path],
    "ic": [name for name, each in MEASURES.items() if each.space == "hierarchy" and each.ic and not each.fixed_ic],
    "nltk": [name for name, each in MEASURES.items() if each.space == "nltk"],
    "graph": [name for name, each in MEASURES.items() if each.space == "network"],
    "counts": [name for name, each in MEASURES.items() if each.space == "corpus"],
}

__all__ = ["ANCSPL", "GROUPS", "IC_MODELS", "MEASURES", "IcModel", "Measure", "split_ic"]
