#include "source/source.hpp"

#include <cmath>

#include "base/progress.hpp"

namespace prinax {
namespace {

Buffer<Index> scaled_columns(const double* scales, Index p) {
    Buffer<Index> kept(p);
    Index count = 0;
    for (Index j = 0; j < p; ++j)
        if (scales[j] != 0) kept[count++] = j;
    kept.truncate(count);
    return kept;
}

} // namespace

void Source::count_pass(bool report) {
    ++passes_;
    if (report) Progress::start_pass();
}

void Source::weigh(const RowWeights* rows, std::span<const double> columns, Index dropped_rows) {
    const Index masked = std::ranges::count(columns, 0.0);
    if (rows || roots_) {
        census_.rows = rows ? rows->rows : rows_;
        census_.weight = rows ? rows->total : static_cast<double>(rows_);
        census_.squared_weights = rows ? rows->squared_weights : census_.weight;
    }
    census_.columns = columns_ - masked;
    census_.dropped_rows = dropped_rows;
    roots_ = rows ? rows->roots.data() : nullptr;
    column_weights_ = masked > 0 ? columns.data() : nullptr;
}

Buffer<double> Source::guess_centre() {
    Columns columns = describe();
    for (Index j = 0; j < columns_; ++j) columns.origin[j] += columns.offset[j];
    return std::move(columns.origin);
}

void Source::require_finite_spreads(const Columns& columns) {
    for (Index j = 0; j < columns_; ++j)
        if (!std::isfinite(columns.spread[j])) {
            require_finite("x");
            fail_variance_overflow(census_.place.column(j));
        }
}

void Source::fail_not_finite(const char* name, double value, Index row, Index column,
                             const char* cure) const {
    fail(Fault::data, std::isnan(value) ? Reason::gap : Reason::infinite, Argument(name),
         std::isnan(value) ? " holds NaN" : " holds Inf", " at row ", census_.place.row(row),
         ", column ", census_.place.column(column), std::isnan(value) ? cure : "");
}

void fail_variance_overflow(Position column) {
    fail(Fault::data, Reason::overflow, "the variance of column ", column,
         " overflows float64: divide the data by a constant");
}

void require_unchanged(bool finite) {
    if (!finite) fail(Fault::data, "x changed between two passes of the fit");
}

void require_unchanged(const Matrix& gram) {
    for (Index j = 0; j < gram.columns(); ++j) require_unchanged(std::isfinite(gram(j, j)));
}

Gram with_all_columns(Gram gram, const double* scales, Index p) {
    if (gram.products.rows() == p) return gram;
    const Buffer<Index> kept = scaled_columns(scales, p);
    Gram all{Matrix(p, p, 0.0), Buffer<double>(p, 0.0), gram.underflowed};
    for (Index j = 0; j < kept.size(); ++j) {
        all.sums[kept[j]] = gram.sums[j];
        for (Index i = 0; i <= j; ++i) all.products(kept[i], kept[j]) = gram.products(i, j);
    }
    return all;
}

Gram with_scaled_columns(Gram gram, const double* scales, Index p) {
    if (gram.products.rows() == p - std::count(scales, scales + p, 0.0)) return gram;
    const Buffer<Index> kept = scaled_columns(scales, p);
    Gram some{Matrix(kept.size(), kept.size()), Buffer<double>(kept.size(), 0.0), gram.underflowed};
    for (Index j = 0; j < kept.size(); ++j) {
        if (!gram.sums.empty()) some.sums[j] = gram.sums[kept[j]];
        for (Index i = 0; i <= j; ++i) some.products(i, j) = gram.products(kept[i], kept[j]);
    }
    return some;
}

} // namespace prinax
