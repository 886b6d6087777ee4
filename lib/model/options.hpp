// What the caller asks of a fit.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/eigensolver.hpp"
#include "base/progress.hpp"

namespace prinax {

// Numbered as in the C API.
enum class Route { automatic, covariance, gram, svd, krylov };
enum class Missing { error, drop, impute };
enum class Rule { none, minka, horn, gavish_donoho };
enum class Adjustment { none, fitted, given };

constexpr bool is_route(int code) { return code >= 0 && code <= static_cast<int>(Route::krylov); }
constexpr bool is_missing_rule(int code) {
    return code >= 0 && code <= static_cast<int>(Missing::impute);
}

constexpr bool is_adjustment(int code) {
    return code >= 0 && code <= static_cast<int>(Adjustment::given);
}

constexpr Adjustment adjustment(bool fitted, bool given) {
    return fitted ? Adjustment::fitted : given ? Adjustment::given : Adjustment::none;
}

using ColumnNames = std::shared_ptr<const std::vector<std::string>>;

struct RowWeights;

struct Options {
    Index components = 0; // 0 for all, or for the fraction or the rule to decide
    double fraction = 0;  // 0 for none
    Rule rule = Rule::none;
    std::uint64_t seed = 0;
    bool center_on_mean = true;
    std::span<const double> center; // if not on the mean; empty for zeros
    bool unit_variance = false;
    std::span<const double> scale; // if not to unit variance; empty for ones
    // Whether some rank gave such a vector. A rank that has no columns cannot give one itself.
    bool group_has_center = false, group_has_scale = false;
    const RowWeights* row_weights = nullptr;
    std::span<const double> column_weights; // empty for ones
    Missing missing = Missing::error;
    double fill_value = std::numeric_limits<double>::quiet_NaN();
    int iterations = 1000;
    double ddof = 1;
    bool whiten = false;
    int threads = 0;
    Route route = Route::automatic;
    Eigensolver eigensolver = Eigensolver::automatic;
    ColumnNames names;
    ProgressCallback progress;

    Adjustment centering() const {
        return adjustment(center_on_mean, !center.empty() || group_has_center);
    }
    Adjustment scaling() const {
        return adjustment(unit_variance, !scale.empty() || group_has_scale);
    }

    double column_weight(Index j) const {
        return column_weights.empty() ? 1 : column_weights[static_cast<std::size_t>(j)];
    }
};

} // namespace prinax
