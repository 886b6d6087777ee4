#include "kernels/sparse_operand.hpp"

#include <cmath>

#include "base/compensated_sum.hpp"
#include "kernels/copy.hpp"

namespace prinax {
namespace {

// A slab's entries are read twice, the second time from the cache. The table that they index is
// reloaded for each reading, so a slab should not be much smaller.
constexpr Index entries_per_slab = 400000;

// Within a slab, sums are plain running ones.
constexpr Index most_lines_per_slab = 4096;

// When lines run across the slab, its part of Y is the table, and should stay in the cache; but
// each line's stretch must be long enough to repay finding it.
constexpr Index cached_elements = 65536;
constexpr Index least_stretch = 64;
constexpr Index most_elements = Index{1} << 20;

// One entry's product with one vector costs about as much as this many dense multiply-adds.
constexpr double multiply_adds_per_entry = 32;

Index padded(Index columns) { return round_up(columns, vector_grain); }

} // namespace

SparseOperand::SparseOperand(const SparseView& x, const Affine<double>& map, bool transposed,
                             const double* variances, const double* weights, LeftOut left_out)
    : x_(x), transposed_(transposed), scale_(map.scale), weights_(weights), left_out_(left_out),
      shift_(x.columns), full_{{}, {}, map} {
    for (Index j = 0; j < x.columns; ++j) {
        shift_[j] = map.origin[j] + map.offset[j];
        const double spread = variances ? std::sqrt(variances[j]) * scale_[j] : 1;
        if (scale_[j] == 0) shift_[j] = 0;
        if (shift_[j] == 0 ||
            (std::abs(shift_[j]) * scale_[j] <= 4 * spread && std::isfinite(spread)))
            continue;
        shift_[j] = 0;
        full_.list.push_back(j);
        full_.marked.resize(static_cast<std::size_t>(x.columns));
        full_.marked[static_cast<std::size_t>(j)] = 1;
    }
}

Index SparseOperand::slab_rows(Index columns) const {
    const Index per_line = std::max<Index>(1, x_.entries() / std::max<Index>(1, x_.lines()));
    const Index most = std::max<Index>(
        1, (lines_are_rows() ? most_elements : x_.slab_elements(most_elements)) / padded(columns));
    Index wanted = most;
    if (lines_are_rows())
        wanted = std::min(entries_per_slab / per_line, most_lines_per_slab);
    else if (x_.canonical)
        wanted = std::max(cached_elements / padded(columns), rows() / per_line * least_stretch);
    return std::clamp<Index>(std::min(wanted, rows()), 1, most);
}

int SparseOperand::threads_for(Index columns, int threads) const {
    return prinax::threads_for(static_cast<double>(x_.entries() + rows()) *
                                   multiply_adds_per_entry *
                                   static_cast<double>(ceil_div(columns, vector_grain)),
                               threads);
}

Matrix SparseOperand::prepare(const View& factor) const {
    const Index q = padded(factor.columns);
    Matrix table(q, columns() + 1, 0.0, Lifetime::scratch);
    copy({factor},
         {table.view().row_range(0, factor.columns).column_range(0, columns()).transposed()});
    Buffer<CompensatedSum> total(q, CompensatedSum{});
    for (Index j = 0; j < columns(); ++j) {
        double* const row = table.column(j);
        const double scale = column_scale(j), shift = b(j);
        for (Index k = 0; k < q; ++k) total[k].add(-shift * (row[k] *= scale));
    }
    for (Index k = 0; k < q; ++k) table(k, columns()) = total[k].value();
    return table;
}

void SparseOperand::multiply(LineReader& reader, Range rows, const Matrix& prepared,
                             Matrix& y) const {
    const SparseKernels& kernels = active_kernel_set().sparse;
    const Index q = prepared.rows();
    std::fill_n(y.data(), q * rows.count, 0.0);
    if (lines_are_rows())
        for (Index i = 0; i < rows.count; ++i)
            kernels.gather(reader.read(rows.first + i, {0, columns()}), prepared.data(), q,
                           y.column(i));
    else
        for (Index j = 0; j < columns(); ++j)
            kernels.scatter(reader.read(j, rows), y.data(), q, prepared.column(j));

    const double* const total = prepared.column(columns());
    for (Index i = 0; i < rows.count; ++i) {
        const double shift = a(rows.first + i), scale = row_scale(rows.first + i);
        for (Index k = 0; k < q; ++k) y(k, i) = times(y(k, i) + shift * total[k], scale);
    }
}

void SparseOperand::add_transposed(LineReader& reader, Range rows, Matrix& y, double* z) const {
    const SparseKernels& kernels = active_kernel_set().sparse;
    const Index q = y.rows();
    double* const total = z + columns() * q;
    for (Index i = 0; i < rows.count; ++i) {
        const Index row = rows.first + i;
        const double shift = a(row), scale = transposed_ ? scale_[row] : weight(row) * weight(row);
        for (Index k = 0; k < q; ++k) total[k] += shift * (y(k, i) = times(y(k, i), scale));
    }
    if (lines_are_rows())
        for (Index i = 0; i < rows.count; ++i)
            kernels.scatter(reader.read(rows.first + i, {0, columns()}), z, q, y.column(i));
    else
        for (Index j = 0; j < columns(); ++j)
            kernels.gather(reader.read(j, rows), y.data(), q, z + j * q);
}

Matrix SparseOperand::finish(const Matrix& z, Index count) const {
    Matrix result(columns(), count);
    for (Index j = 0; j < columns(); ++j)
        for (Index k = 0; k < count; ++k)
            result(j, k) = times(z(k, j) - b(j) * z(k, columns()), column_scale(j));
    return result;
}

} // namespace prinax
