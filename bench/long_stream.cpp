// 100 GB of generated rows through one stream: its memory, and its error against a closed form.
//
// A batch's scores on component j are column j + 1 of a Hadamard matrix, times deviation(j) and the
// batch's amplitude. Those columns sum to 0 and are orthogonal, so the covariance is known. The
// batches also drift along the first axis, about a mean far from 0, and no two are equal.
#include <bit>

#include "data.hpp"
#include "peak_memory.hpp"

namespace bench {
namespace {

constexpr Index p = 64;
constexpr Index batch_rows = 4096; // a power of two above p
constexpr double batch_bytes = batch_rows * p * sizeof(double);
constexpr double early_bytes = 1e9;
constexpr double all_bytes = 100e9;
constexpr double mean = 1000;
constexpr double tolerance = 1e-9; // of the accuracy contract

double deviation(Index j) { return 1 / std::sqrt(j + 1.0); }

// The reflection in the plane normal to (1, ..., 1).
double axis(Index j, Index column) { return (j == column ? 1 : 0) - 2.0 / p; }

double hadamard(Index i, Index j) {
    return std::popcount(static_cast<std::uint64_t>(i & j)) % 2 == 0 ? 1 : -1;
}

class Generator {
public:
    Generator() {
        for (Index i = 0; i < batch_rows; ++i) {
            for (Index column = 0; column < p; ++column) {
                double sum = 0;
                for (Index j = 0; j < p; ++j)
                    sum += hadamard(i, j + 1) * deviation(j) * axis(j, column);
                pattern_(i, column) = sum;
                batch_(i, column) = 0;
            }
        }
    }

    prinax_view next_batch() {
        const double amplitude = 1 + std::sin(batches_) / 2;
        const double drift = batches_ / 10'000;
        double centre[p];
        for (Index column = 0; column < p; ++column)
            centre[column] = mean + drift * axis(0, column);
#pragma omp parallel for
        for (Index i = 0; i < batch_rows; ++i) {
            const double* const pattern = &pattern_(i, 0);
            double* const row = &batch_(i, 0);
            for (Index j = 0; j < p; ++j) row[j] = centre[j] + amplitude * pattern[j];
        }
        batches_ += 1;
        squared_amplitudes_ += amplitude * amplitude;
        drifts_ += drift;
        squared_drifts_ += drift * drift;
        return batch_.view();
    }

    double bytes() const { return batches_ * batch_bytes; }

    double variance(Index j) const {
        const double between = j == 0 ? squared_drifts_ - drifts_ * drifts_ / batches_ : 0;
        const double within = squared_amplitudes_ * deviation(j) * deviation(j);
        return (between + within) * batch_rows / (batches_ * batch_rows - 1);
    }

private:
    Matrix<double> pattern_{batch_rows, p};
    Matrix<double> batch_{batch_rows, p};
    double batches_ = 0;
    double squared_amplitudes_ = 0;
    double drifts_ = 0;
    double squared_drifts_ = 0;
};

// The largest relative error of a variance, or error of an axis's entry. A NaN is not lost.
double error_of(const Model& model, const Generator& rows) {
    double worst = 0;
    const auto note = [&](double error) {
        if (std::isnan(error) || std::abs(error) > worst) worst = std::abs(error);
    };
    for (Index j = 0; j < p; ++j) {
        note(prinax_model_variances(model.get())[j] / rows.variance(j) - 1);
        for (Index column = 0; column < p; ++column)
            note(prinax_model_axes(model.get())[j * p + column] - axis(j, column));
    }
    return worst;
}

Figures long_stream() {
    Generator rows;
    const PeakMemory memory;
    const Stream stream = open_stream(p);
    const auto model_after = [&](double bytes) {
        while (rows.bytes() < bytes) {
            const prinax_view batch = rows.next_batch();
            check(prinax_stream_push(stream.get(), &batch, nullptr, 0));
        }
        return solve(stream);
    };
    Figures figures{{"early_bytes", early_bytes}, {"bytes", all_bytes}, {"tolerance", tolerance}};
    figures["seconds"] = seconds([&] {
        model_after(early_bytes);
        figures["early_peak_bytes"] = memory.bytes();
        figures["error"] = error_of(model_after(all_bytes), rows);
        figures["peak_bytes"] = memory.bytes();
    });
    return figures;
}

} // namespace

void add_long_stream() {
    add("long-stream/p:" + std::to_string(p), 1, [] { return long_stream; }, {.warm_up = false});
}

} // namespace bench
