#include "pca/first_pass.hpp"

#include <cmath>

namespace prinax {
namespace {

void copy_live(const double* from, Index count, double* to, const Standardisation& standard) {
    for (Index i = 0; i < count; ++i)
        if (!standard.empty[i]) *to++ = from[i];
}

// An eigensolver would smear rounding noise over the empty columns, whose loadings must be 0.
Matrix without_empty_columns(Matrix gram, const Standardisation& standard) {
    if (standard.live_columns == gram.rows()) return gram;
    Matrix live(standard.live_columns, standard.live_columns);
    for (Index j = 0, next = 0; j < gram.columns(); ++j)
        if (!standard.empty[j]) copy_live(gram.column(j), j + 1, live.column(next++), standard);
    return live;
}

FirstPass covariance_pass(Source& source, const Options& options, Precision arithmetic) {
    Moments moments = measure_moments(source, arithmetic);
    Standardisation standard = standardise(std::move(moments.columns), source.rows(), options);
    recentre(moments.scatter, moments.unit, standard, standard.frame.scale, source.rows());
    double miss = 0;
    for (Index j = 0; j < source.columns(); ++j) {
        const double distance = standard.columns.offset[j] * standard.frame.scale[j];
        miss += distance * distance;
    }
    Matrix gram = without_empty_columns(std::move(moments.scatter), standard);
    return {std::move(standard), Side::columns, moments.arithmetic, std::move(gram),
            miss * static_cast<double>(source.rows())};
}

bool fits_float32(const Standardisation& standard) {
    for (Index j = 0; j < standard.scales.size(); ++j)
        if (!standard.empty[j] &&
            !(moderate(standard.frame.scale[j]) && standard.deviations[j] < 0x1p80))
            return false;
    return true;
}

FirstPass gram_pass(Source& source, const Options& options, Precision arithmetic) {
    Standardisation standard = standardise(source.describe(), source.rows(), options);
    if (!fits_float32(standard)) arithmetic = Precision::float64;
    Matrix gram = source.gram(standard.frame.map(), Side::rows, arithmetic).products;
    return {std::move(standard), Side::rows, arithmetic, std::move(gram), 0};
}

} // namespace

FirstPass first_pass(Source& source, const Options& options, Side side, Precision arithmetic) {
    return (side == Side::columns ? covariance_pass : gram_pass)(source, options, arithmetic);
}

Matrix with_empty_rows(Matrix vectors, const Standardisation& standard, Index columns) {
    const Index p = standard.empty.size();
    if (vectors.rows() == p && vectors.columns() >= columns) return vectors;
    Matrix full(p, std::max(columns, vectors.columns()));
    for (Index j = 0; j < vectors.columns(); ++j)
        for (Index i = 0, next = 0; i < p; ++i)
            full(i, j) = standard.empty[i] ? 0 : vectors(next++, j);
    return full;
}

Matrix without_empty_rows(Matrix vectors, const Standardisation& standard) {
    if (vectors.rows() == standard.live_columns) return vectors;
    Matrix live(standard.live_columns, vectors.columns());
    for (Index j = 0; j < vectors.columns(); ++j)
        copy_live(vectors.column(j), vectors.rows(), live.column(j), standard);
    return live;
}

} // namespace prinax
