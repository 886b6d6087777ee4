"""The constructor's arguments, read from a loaded model so that it can be cloned and refitted."""

from typing import Any

import numpy as np

from prinax._header import Adjustment
from prinax._library import lib
from prinax._model import Model
from prinax._options import MISSING
from prinax._types import Floats


def parameters_of(model: Model) -> dict[str, Any]:
    weights = model.arrays.borrow(lib.prinax_model_column_weights, model.columns)
    fill_value = lib.prinax_model_fill_value(model.handle)
    return {
        "n_components": model.components,
        "whiten": model.whitens,
        "center": _adjustment(model, lib.prinax_model_centering, lib.prinax_model_center),
        "scale": _adjustment(model, lib.prinax_model_scaling, lib.prinax_model_scales),
        "ddof": lib.prinax_model_ddof(model.handle),
        "feature_weight": None if (weights == 1).all() else weights.copy(),
        "missing": MISSING[lib.prinax_model_missing(model.handle)],
        "fill_value": None if np.isnan(fill_value) else fill_value,
    }


def _adjustment(model: Model, source: Any, values: Any) -> bool | Floats:
    adjustment = Adjustment(source(model.handle))
    if adjustment is Adjustment.GIVEN:
        return model.arrays.borrow(values, model.columns).copy()
    return adjustment is Adjustment.FITTED
