// An array of sums whose error does not grow with the number of terms.
#pragma once

#include "base/matrix.hpp"
#include "base/parallel.hpp"

namespace prinax {

// Equal terms round alike, so a partial sum can lose a quarter of this many units in the last
// place. Fewer would spend more on carrying.
constexpr Index terms_per_carry = 64;

// Moving a sum through memory costs about this many multiply-adds.
constexpr double work_per_sum = 8;

// Moves partial sums into totals. What that rounds off stays behind as the start of the next
// partial sums (Kahan, 1965).
inline void carry_sums(double* partial, double* total, Index count) {
    for (Index i = 0; i < count; ++i) {
        const double sum = total[i] + partial[i];
        partial[i] -= sum - total[i];
        total[i] = sum;
    }
}

// Terms are added to partial(), and carried every so often.
class LongSum {
public:
    LongSum() = default;
    explicit LongSum(Index size, int threads = 1) : partial_(size, Lifetime::scratch) {
        clear(threads);
    }

    // Starts again from 0, in the same memory.
    void clear(int threads) {
        parallel_ranges(size(), work_per_sum, threads, [&](Range mine) {
            std::fill_n(partial_.data() + mine.first, mine.count, 0.0);
        });
        terms_ = 0;
        carried_ = false;
    }

    Index size() const { return partial_.size(); }
    double* partial() { return partial_.data(); }

    // Call before adding `terms` more terms to each sum.
    void expect(Index terms, int threads) {
        if (terms_ >= terms_per_carry) carry(threads);
        terms_ += terms;
    }

    // out[i] += sum number first + i.
    void add_to(double* out, Index first, Index count) const {
        const double* const partial = partial_.data() + first;
        if (!carried_)
            for (Index i = 0; i < count; ++i) out[i] += partial[i];
        else
            for (Index i = 0; i < count; ++i) out[i] += total_[first + i] + partial[i];
    }

private:
    void carry(int threads) {
        const bool first_carry = !std::exchange(carried_, true);
        if (total_.empty()) total_ = Buffer<double>(partial_.size(), Lifetime::scratch);
        parallel_ranges(size(), work_per_sum, threads, [&](Range mine) {
            const auto [first, count] = mine;
            double* const partial = partial_.data() + first;
            double* const total = total_.data() + first;
            if (first_carry) std::fill_n(total, count, 0.0);
            carry_sums(partial, total, count);
        });
        terms_ = 0;
    }

    Buffer<double> partial_;
    Buffer<double> total_;
    Index terms_ = 0;
    bool carried_ = false; // else total_ holds nothing
};

// Sets out[i] to the total of sum number first + i over several teams, added in team order.
inline void add_up(std::span<const std::optional<LongSum>> sums, Range range, double* out) {
    std::fill_n(out, range.count, 0.0);
    for (const auto& sum : sums) sum->add_to(out, range.first, range.count);
}

} // namespace prinax
