"""A text made of random walks over a wordnet (Goikoetxea et al. 2015)."""

import numpy as np
from scipy.sparse import csr_array

from wsdb.arrays import Ints
from wsdb.corpus.text import Text

GOES_ON = 0.85


def walk_text(links: csr_array, concepts: Ints, lemmas: list[str], weights: Ints, walks: int, seed: int) -> Text:
    """Each walk starts at a random concept, and names each concept that it passes by one of its lemmas.

    `concepts`, `lemmas` and `weights` have an entry for each sense, in the order of the concepts.
    """
    random = np.random.default_rng(seed)
    # A lemma is drawn from a list that has it as often as its weight.
    tickets = np.repeat(np.arange(len(lemmas), dtype=np.int32), weights)
    first_ticket = np.searchsorted(concepts[tickets], np.arange(links.shape[0] + 1))
    is_named = np.diff(first_ticket) > 0
    links = csr_array((links + links.T).multiply(is_named).multiply(is_named[:, None]))
    links.eliminate_zeros()

    here = random.choice(np.flatnonzero(np.diff(links.indptr)), walks)
    starts = np.append(0, np.cumsum(random.geometric(1 - GOES_ON, walks)))
    tokens = np.empty(starts[-1], np.int32)
    places, ends = starts[:-1], starts[1:]
    while len(here):
        tokens[places] = tickets[random.integers(first_ticket[here], first_ticket[here + 1])]
        goes_on = places + 1 < ends
        here, places, ends = here[goes_on], places[goes_on] + 1, ends[goes_on]
        here = links.indices[random.integers(links.indptr[here], links.indptr[here + 1])]
    return Text.of(lemmas, tokens, starts, np.zeros(walks, np.int32))
