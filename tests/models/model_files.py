"""Writers of small model files, and plain statements of what each should score."""

import math
import struct

import numpy as np
from support import rows, write_csv


def fasttext_file(words, matrix, shortest=2, longest=4, labels=(), version=12, kind=2, quantised=False):
    """`matrix` has a row for each word and then one for each bucket."""
    dimensions, buckets = matrix.shape[1], len(matrix) - len(words)
    settings = struct.pack("<12id", dimensions, 5, 5, 1, 5, 1, 2, kind, buckets, shortest, longest, 100, 1e-4)
    counts = struct.pack("<3i2q", len(words) + len(labels), len(words), len(labels), 100, -1)
    entries = [word.encode() + struct.pack("<xqb", 7, word in labels) for word in [*words, *labels]]
    output = np.zeros((len(labels) or len(words), dimensions), "<f4")
    matrices = [struct.pack("<?2q", quantised, *each.shape) + each.astype("<f4").tobytes() for each in (matrix, output)]
    return b"".join([b"\xba\x16\x4f\x2f", struct.pack("<i", version), settings, counts, *entries, *matrices])


def ngram_buckets(word, shortest, longest, buckets):
    marked, found = f"<{word}>", []
    for start in range(len(marked)):
        for length in range(max(1, shortest), min(longest, len(marked) - start) + 1):
            if length > 1 or 0 < start < len(marked) - 1:
                value = 2166136261
                for byte in marked[start : start + length].encode():
                    value = (value ^ (byte | 0xFFFFFF00 if byte > 127 else byte)) * 16777619 % 2**32
                found.append(value % buckets)
    return found


def sparse_cosine(left, right):
    """Of two lists of (dimension, weight)."""
    left, right = dict(reversed(left)), dict(reversed(right))
    product = sum(weight * right.get(dimension, 0) for dimension, weight in left.items())
    return product / math.hypot(*left.values()) / math.hypot(*right.values())


def weighted_overlap(left, right):
    """Of two lists of items as they are written."""
    left, right = (
        {item.split("_")[0]: rank for rank, item in reversed(list(enumerate(items, 1))) if _is_item(item)}
        for items in (left, right)
    )
    shared = left.keys() & right.keys()
    best = sum(1 / (2 * rank) for rank in range(1, len(shared) + 1))
    return math.sqrt(sum(1 / (left[each] + right[each]) for each in shared) / best) if shared else 0


def _is_item(item):
    return len(parts := item.split("_")) == 2 and all(parts)


def load_pairs(warehouse, pairs, name="pairs"):
    lines = [(*pair, row % 7) for row, pair in enumerate(pairs)]
    warehouse.ingest_dataset(write_csv(warehouse.path.with_name(f"{name}.csv"), ["word1", "word2", "gold"], lines))


def scores(warehouse, method, dataset="pairs"):
    """Each pair's score, or else the reason why it has none."""
    warehouse.score(method, datasets=dataset)
    query = "select score, reason from pair_scores where method = $method and dataset = $dataset order by pair_no"
    return [row["reason"] or row["score"] for row in rows(warehouse, query, method=method, dataset=dataset)]
