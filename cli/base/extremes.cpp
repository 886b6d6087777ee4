#include "base/extremes.hpp"

namespace cli {
namespace {

// `outward` is -1 for the low end, and 1 for the high one.
void update(Extremes::End& end, double outward, double x, Index row) {
    if (x == end.value) {
        if (!end.repeats()) end.rows[1] = row;
    } else if (!(outward * x < outward * end.value)) {
        end = {x, end.value, {row, -1, end.rows[0]}};
    } else if (!(outward * x <= outward * end.next)) {
        end.next = x;
        end.rows[2] = row;
    }
}

} // namespace

Extremes::Extremes(std::size_t columns)
    : ends_(columns), bounds_{std::vector(columns, HUGE_VAL), std::vector(columns, -HUGE_VAL)},
      settled_{std::vector<double>(columns, NAN), std::vector<double>(columns, NAN)} {}

bool Extremes::is_changed_by(const double* row) const {
    const double *const low = bounds_[0].data(), *const high = bounds_[1].data();
    const double *const lowest = settled_[0].data(), *const highest = settled_[1].data();
    const std::size_t p = ends_.size();
    double changes = 0;
#pragma omp simd reduction(+ : changes)
    for (std::size_t j = 0; j < p; ++j) {
        const double x = row[j];
        const bool changed =
            ((x < low[j]) & (x != lowest[j])) | ((x > high[j]) & (x != highest[j]));
        changes += changed ? 1.0 : 0.0;
    }
    return changes > 0;
}

void Extremes::add(const Batch& batch) {
    const std::size_t p = ends_.size();
    for (Index i = 0; i < batch.rows; ++i) {
        const double* const row = batch.values.data() + i * p;
        if (batch.weight(i) == 0 || !is_changed_by(row)) continue;
        for (const int side : {0, 1}) {
            const double outward = side == 0 ? -1 : 1;
            for (std::size_t j = 0; j < p; ++j) {
                if (!(outward * row[j] > outward * bounds_[side][j])) continue;
                End& end = ends_[j][side];
                update(end, outward, row[j], batch.first + i);
                if (!std::isnan(end.next)) bounds_[side][j] = end.next;
                settled_[side][j] = end.repeats() ? end.value : NAN;
            }
        }
    }
}

} // namespace cli
