"""Whether two synsets are joined by one kind of relation, in either direction."""

from collections.abc import Sequence
from weakref import finalize

from scipy.sparse import csr_array, eye_array

from wsdb.arrays import Floats
from wsdb.network.graph import SynsetPairs
from wsdb.network.pointers import HYPERNYMS, MERONYMS, Pointers

RELATIONS = {
    "hypernym": HYPERNYMS,
    "part": MERONYMS,
    "derivation": ("derivation", "pertainym", "participle"),
    "similar_to": ("similar to", "also see", "verb group"),
    "entailment": ("entailment", "cause"),
}
# Each wordnet's matrices, for as long as it lives: every block of pairs asks for them again.
_MATRICES: dict[int, dict[tuple[str, ...], csr_array]] = {}


def are_linked(pairs: SynsetPairs, relation: str) -> Floats:
    links = _matrix(pairs.network.pointers, RELATIONS[relation])
    return (links[pairs.left, pairs.right] | links[pairs.right, pairs.left]).astype(float)


def are_sisters(pairs: SynsetPairs) -> Floats:
    parents = _matrix(pairs.network.pointers, HYPERNYMS)
    return _overlap(parents[pairs.left], parents[pairs.right]) * (pairs.left != pairs.right)


def are_opposed(pairs: SynsetPairs) -> Floats:
    """WordNet gives antonyms only to the head of a cluster of adjectives, and the others are similar to it."""
    pointers = pairs.network.pointers
    near = _matrix(pointers, ["similar to"]) + eye_array(pointers.concepts, dtype=bool, format="csr")
    antonyms = _matrix(pointers, ["antonym"])
    return _overlap(near[pairs.left] @ (antonyms + antonyms.T), near[pairs.right])


def _overlap(left: csr_array, right: csr_array) -> Floats:
    return (left.multiply(right).sum(axis=1) > 0).astype(float)


def _matrix(pointers: Pointers, relations: Sequence[str]) -> csr_array:
    if id(pointers) not in _MATRICES:
        finalize(pointers, _MATRICES.pop, id(pointers), None)
    own, key = _MATRICES.setdefault(id(pointers), {}), tuple(relations)
    if key not in own:
        own[key] = pointers.matrix(relations)
    return own[key]
