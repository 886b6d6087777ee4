"""The constructor's arguments, recovered from a loaded model so that it can be cloned and refitted.

A saved model holds its centre and scales, but not how they were chosen.
"""

from typing import Any

import numpy as np

from prinax._library import lib
from prinax._model import Model
from prinax._options import MISSING
from prinax._types import Floats


def parameters_of(model: Model) -> dict[str, Any]:
    weights = model.borrow(lib.prinax_model_column_weights, model.columns)
    fill_value = lib.prinax_model_fill_value(model.handle)
    return {
        "n_components": model.components,
        "whiten": model.whitens,
        "center": _center(model),
        "scale": _scale(model),
        "ddof": lib.prinax_model_ddof(model.handle),
        "feature_weight": None if (weights == 1).all() else weights.copy(),
        "missing": MISSING[lib.prinax_model_missing(model.handle)],
        "fill_value": None if np.isnan(fill_value) else fill_value,
    }


def _center(model: Model) -> bool | Floats:
    center = model.borrow(lib.prinax_model_center, model.columns)
    if np.array_equal(center, model.borrow(lib.prinax_model_means, model.columns)):
        return True
    return center.copy() if center.any() else False


def _scale(model: Model) -> bool | Floats:
    scales = model.borrow(lib.prinax_model_scales, model.columns)
    if (scales == 1).all():
        return False
    deviations = np.sqrt(model.borrow(lib.prinax_model_column_variances, model.columns))
    constant = model.borrow(lib.prinax_model_constant_columns, model.columns, dtype=bool)
    masked = model.borrow(lib.prinax_model_column_weights, model.columns) == 0
    if np.allclose(scales, np.where(constant | masked, 1, deviations), rtol=1e-14, atol=0):
        return True
    return scales.copy()
