"""Curves from [0, 1] to [0, 1] that several measures and IC models share."""

import numpy as np

from wsdb.arrays import Floats


def cosine_curve(x: Floats) -> Floats:
    return 1 - np.cos(np.pi / 2 * x)


def logistic_curve(x: Floats, steepness: float = 8) -> Floats:
    return 1 / (1 + np.exp(-steepness * (x - 0.5)))
