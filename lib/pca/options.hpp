// What the caller asks of a fit.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/index.hpp"

namespace prinax {

// Numbered as in the C API.
enum class Route { automatic, covariance, gram, svd, krylov };

constexpr bool is_route(int code) { return code >= 0 && code <= static_cast<int>(Route::krylov); }

using ColumnNames = std::shared_ptr<const std::vector<std::string>>;

struct Options {
    Index components = 0; // 0 for all, or for the fraction to decide
    double fraction = 0;  // 0 for none
    bool center_on_mean = true;
    std::span<const double> center; // if not on the mean; empty for zeros
    bool unit_variance = false;
    std::span<const double> scale; // if not to unit variance; empty for ones
    double ddof = 1;
    bool whiten = false;
    int threads = 0;
    Route solver = Route::automatic;
    ColumnNames names;
};

} // namespace prinax
