"""Ranks, without the second that importing scipy.stats takes."""

import numpy as np

from wsdb.arrays import Floats


def mean_ranks(values: Floats) -> Floats:
    """Ranks from 1; tied values share their mean rank."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]
