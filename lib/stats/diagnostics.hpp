// How far rows lie from a model: along its axes, by Hotelling's T-squared, and off them, by Q.
// Errors are those of a transform.
#pragma once

#include "model/model.hpp"
#include "source/data.hpp"

namespace prinax {

// A view with no columns is not wanted.
struct Diagnosis {
    MutableView scores;
    MutableView t2;
    MutableView q;
};

void diagnose(const Model& model, Data& x, Index components, const Diagnosis& out);

// Numbered as in the C API.
enum class Share { t2 = 1, q, cos2, rows };

// Whether a row has a contribution for each column, rather than for each component.
constexpr bool is_by_column(Share share) { return share == Share::t2 || share == Share::q; }

void contributions(const Model& model, Data& x, Index components, Share share,
                   const MutableView& out);

} // namespace prinax
