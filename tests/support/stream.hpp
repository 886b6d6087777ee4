// Streams through the C API. A call that is meant to succeed throws if it fails.
#pragma once

#include "support/api.hpp"

namespace tests {

// Of the settings, it takes the column weights.
Stream make_stream(Size columns, const Settings& settings = {});

// The options that open a stream of bounded rank, without the settings' row weights.
Options bounded_options(Size max_rank, Settings settings = {}, bool keep_scores = false);
Stream make_bounded_stream(Size columns, Size max_rank, const Settings& settings = {},
                           bool keep_scores = false);

// The n x k scores that a model has from its stream.
Matrix stream_scores(const prinax_model* model);

void push(const Stream& stream, const prinax_view* x, const double* weights = nullptr,
          int threads = 0);

// Pushes `count` rows of x from `first` on, with their weights among the settings' row weights.
void push_rows(const Stream& stream, const Array& x, Size first, Size count,
               const Settings& settings = {});

// Pushes those rows `repeats` times over, `at_once` copies to a batch. Both are powers of two.
void push_repeatedly(const Stream& stream, const Array& x, Size first, Size count, Size repeats,
                     Size at_once, const Settings& settings = {});

// A stream holds rows back until they have about this many elements, and then folds them in.
inline constexpr Size elements_held_back = Size{1} << 17;

// The repeats with which x makes at least `lots` times that many.
Size repeats_for(const Matrix& x, double lots);

// A new stream with all of x, in batches of `batch` rows.
Stream streamed(const Array& x, Size batch, const Settings& settings = {});

void merge(const Stream& stream, const Stream& other, int threads = 0);

// The row weights are left out of the options, as they came with the rows.
Model solve(const Stream& stream, Settings settings = {});

Bytes saved(const prinax_stream* stream);
inline Bytes saved(const Stream& stream) { return saved(stream.get()); }
Stream resumed(const Bytes& bytes);

} // namespace tests
