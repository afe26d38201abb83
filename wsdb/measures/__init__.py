"""Measures and IC models, each one declaration. Importing a module here registers what it declares.

These modules import NumPy alone, because every command reads the declarations and few need the kernels.
"""

from wsdb.measures import ic_closed, ic_probability, survey
from wsdb.measures.declare import IC_MODELS, MEASURES, IcModel, Measure

GROUPS = {
    "survey": [name for name, measure in MEASURES.items() if measure.survey],
    "taxonomy": list(MEASURES),
}

__all__ = ["GROUPS", "IC_MODELS", "MEASURES", "IcModel", "Measure", "ic_closed", "ic_probability", "survey"]
