// What the opaque handles are.
#pragma once

#include <prinax.h>

#include "io/stream_format.hpp"

struct prinax_options {
    prinax::Options options;
    std::vector<double> center, scale, column_weights; // the storage behind the spans in `options`
    prinax::RowWeights row_weights;
    prinax::StreamOptions stream;
};

struct prinax_model {
    explicit prinax_model(prinax::Model&& fitted) : model(std::move(fitted)) {}
    prinax::Model model;
};

struct prinax_stream {
    explicit prinax_stream(prinax::AnyStream&& open) : stream(std::move(open)) {}
    prinax::AnyStream stream;
};

namespace prinax::capi {

// Checks a thread limit, and gives the threads that the call can have.
int threads_within(std::int32_t limit);

const Options& options_or_defaults(const prinax_options* options);

} // namespace prinax::capi
