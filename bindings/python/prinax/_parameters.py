"""The constructor's arguments, recovered from a loaded model so that it can be cloned and refitted.

A saved model holds its centre and scales, but not how they were chosen.
"""

from typing import Any

import numpy as np

from prinax._library import lib
from prinax._model import Model
from prinax._types import Floats


def parameters_of(model: Model) -> dict[str, Any]:
    return {
        "n_components": model.components,
        "whiten": model.whitens,
        "center": _center(model),
        "scale": _scale(model),
        "ddof": lib.prinax_model_ddof(model.handle),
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
    if np.allclose(scales, np.where(constant, 1, deviations), rtol=1e-14, atol=0):
        return True
    return scales.copy()
