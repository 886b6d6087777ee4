#include "base/batch.hpp"

namespace cli {

// 0 x is 0 for a finite x, and NaN for any other. A sum has no branches, so it is vectorised.
bool are_finite(std::span<const double> values) {
    const double* const x = values.data();
    double sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(8)
    for (std::size_t i = 0; i < values.size(); ++i) sum += 0 * x[i];
    return sum == 0;
}

} // namespace cli
