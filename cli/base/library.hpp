// The library's handles as C++ values, and its errors in the command's words.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "base/settings.hpp"
#include "prinax.h"

namespace cli {

// Throws the library's sentence, as BadInput if the data are at fault.
void check(prinax_status status);

struct Release {
    void operator()(prinax_options* options) const { prinax_options_free(options); }
    void operator()(prinax_stream* stream) const { prinax_stream_free(stream); }
    void operator()(prinax_model* model) const { prinax_model_free(model); }
};

using Options = std::unique_ptr<prinax_options, Release>;
using Stream = std::unique_ptr<prinax_stream, Release>;
using Model = std::unique_ptr<prinax_model, Release>;

// `weights` is empty, or has one for each row.
Model fit_view(const prinax_view& x, const Options& options, std::span<const double> weights);

// Matrices of float64 in C order.
prinax_view input_view(const double* values, Index rows, Index columns);
prinax_view output_view(double* values, Index rows, Index columns);

Names column_names(const prinax_model* model); // or none

inline std::string rotated_name(Index component) { return "RC" + std::to_string(component + 1); }
inline std::string component_name(Index component) { return "PC" + std::to_string(component + 1); }

} // namespace cli
