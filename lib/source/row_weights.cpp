#include "source/row_weights.hpp"

#include <cmath>
#include <limits>

#include "base/compensated_sum.hpp"
#include "base/error.hpp"

namespace prinax {
namespace {

// Plain sums of this many terms vectorise, and lose little.
constexpr Index terms_per_run = 128;

template <class Term>
double sum_of(Index count, const Term& term) {
    CompensatedSum total;
    for (Index first = 0; first < count; first += terms_per_run) {
        const Index end = std::min(count, first + terms_per_run);
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (Index i = first; i < end; ++i) sum += term(i);
        total.add(sum);
    }
    return total.value();
}

Index count_from(double least, const Buffer<double>& roots) {
    return static_cast<Index>(
        sum_of(roots.size(), [&](Index i) { return roots[i] >= least ? 1.0 : 0.0; }));
}

RowWeights counted(Buffer<double> roots, double total) {
    const Index rows = count_from(std::numeric_limits<double>::denorm_min(), roots);
    const bool faint = count_from(0x1p-100, roots) < rows;
    const double squared_weights = sum_of(roots.size(), [&](Index i) {
        const double weight = roots[i] * roots[i];
        return weight * weight;
    });
    return {std::move(roots), rows > 0 ? total : 0, squared_weights, rows, faint};
}

} // namespace

RowWeights RowWeights::of(std::span<const double> weights) {
    const double* const values = weights.data();
    Buffer<double> roots(std::ssize(weights));
    double* const out = roots.data();
    // A negative weight has a root of NaN, which spoils the total.
    const double total = sum_of(roots.size(), [&](Index i) {
        const double root = std::sqrt(values[i]);
        out[i] = values[i] < least_row_weight ? 0 : root;
        return values[i] + 0 * root;
    });
    if (!(total <= most_total_weight)) {
        for (Index i = 0; i < roots.size(); ++i)
            if (!(values[i] >= 0 && std::isfinite(values[i])))
                fail(Fault::argument, Reason::out_of_range, Argument("row_weights", "the weight"),
                     " of row ", at_row(i), " is ", values[i],
                     ", but must be finite and not negative");
        fail(Fault::argument, "the row weights sum to more than ", most_total_weight,
             ": divide them by a constant");
    }
    return counted(std::move(roots), total);
}

RowWeights RowWeights::with_roots(Buffer<double> roots) {
    const double total = total_weight(roots.span());
    return counted(std::move(roots), total);
}

double total_weight(std::span<const double> roots) {
    return sum_of(std::ssize(roots),
                  [values = roots.data()](Index i) { return values[i] * values[i]; });
}

} // namespace prinax
