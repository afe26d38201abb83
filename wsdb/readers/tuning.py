"""Methods whose authors chose their settings on a benchmark. No holding out can undo that."""

import re

# By the start of a method's name, without case or punctuation. Counter-fitting starts from Paragram-sl.
TUNED_ON = {
    "paragramws": "WS353",
    "paragram300ws": "WS353",
    "paragramsl": "SimLex999",
    "paragram300sl": "SimLex999",
    "cfemb": "SimLex999",
    "counterfitted": "SimLex999",
    "counterfitting": "SimLex999",
}


def tuned_on(name: str) -> str | None:
    """The benchmark, for a model or for imported scores under their usual name."""
    plain = re.sub(r"[\W_]", "", name.lower())
    return next((benchmark for start, benchmark in TUNED_ON.items() if plain.startswith(start)), None)
