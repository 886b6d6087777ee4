// Applying a model to rows. The width of the scores says how many components take part. Each call
// throws Fault::data on NaN or Inf in its input, or on overflow in its output.
#pragma once

#include "pca/model.hpp"
#include "pca/source.hpp"

namespace prinax {

void transform(const Model& model, Source& x, const MutableView& scores, bool whiten);

void inverse_transform(const Model& model, const View& scores, const MutableView& x, bool whitened,
                       int threads);

// The inverse transform of the transform.
void project(const Model& model, const View& x, const MutableView& projection, Index components,
             int threads);

// How many rows of `columns` values to hold at a time, in a buffer that stays in the cache.
Index rows_per_chunk(Index rows, Index columns, int threads);

[[noreturn]] void fail_output_overflow(const char* name, const View& output);

} // namespace prinax
