#include "pca/covariance.hpp"

#include <cmath>

#include "kernels/copy.hpp"
#include "pca/standardise.hpp"
#include "pca/transform.hpp"

namespace prinax {

void write_symmetric(Matrix upper, const MutableView& out, const char* name) {
    constexpr Index block = 64;
    const Index p = upper.rows();
    for (Index first = 0; first < p; first += block) {
        const Index end = std::min(p, first + block);
        for (Index j = first; j < end; ++j)
            for (Index i = j + 1; i < end; ++i) upper(i, j) = upper(j, i);
        const MutableView above = upper.view().row_range(0, first).column_range(first, end - first);
        copy({above.transposed()},
             {upper.view().row_range(first, end - first).column_range(0, first)});
    }
    if (!copy({upper.view()}, {out.column_stride == 1 ? out.transposed() : out}))
        fail_output_overflow(name, out);
}

void covariance(Source& source, const Options& options, const MutableView& out) {
    const bool narrow =
        is_short_float(source.type()) && out.type == Type::float32 && source.dense();
    Moments moments = measure_moments(source, narrow ? Precision::float32 : Precision::float64);
    const Standardisation standard =
        standardise(std::move(moments.columns), source.rows(), options);

    const Index p = source.columns();
    const double root = std::sqrt(static_cast<double>(source.rows()) - options.ddof);
    Buffer<double> factors(p);
    for (Index j = 0; j < p; ++j) factors[j] = 1 / standard.scales[j] / root;
    Matrix& matrix = moments.scatter;
    recentre(matrix, moments.unit, standard, factors, source.rows());

    // Rounding must not put a correlation outside [-1, 1].
    const auto varies = [&](Index j) { return standard.columns.spread[j] > 0; };
    for (Index j = 0; j < p && options.unit_variance; ++j)
        for (Index i = 0; i <= j && varies(j); ++i)
            if (varies(i)) matrix(i, j) = i == j ? 1 : std::clamp(matrix(i, j), -1.0, 1.0);
    write_symmetric(std::move(matrix), out, "covariance");
}

} // namespace prinax
