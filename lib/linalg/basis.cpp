#include "linalg/basis.hpp"

#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/progress.hpp"
#include "kernels/copy.hpp"
#include "kernels/gram.hpp"
#include "kernels/multiply.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/panels.hpp"

namespace prinax {
namespace {

// A unit column whose Cholesky pivot is below this is taken to depend on those before it. Above it,
// repeating Cholesky QR makes the column orthogonal to them.
constexpr double least_pivot = 1e-8;
constexpr int most_passes = 6;

// One pass leaves this error, if the Gram matrix was within `one_pass` of the identity.
constexpr double rounding = 16 * 0x1p-53;
constexpr double one_pass = 0.5;

// Solves X L' = Z for these entries of the vectors Z, where `l` holds -L' above its diagonal and
// the inverses of L's on it. Halving leaves nearly all the work to the register tile.
void solve_triangle(Panels<double>& z, const Matrix& l, Range entries) {
    const auto [first, count] = entries;
    if (count > vector_grain) {
        const Index half = round_up(count / 2, vector_grain);
        solve_triangle(z, l, {first, half});
        z.multiply(first, l.view().row_range(first, half).column_range(first + half, count - half),
                   first + half, Write::add);
        return solve_triangle(z, l, {first + half, count - half});
    }
    const Index width = z.width();
    for (Index j = first; j < entries.end(); ++j) {
        double row[vector_grain];
        for (Index k = first; k < j; ++k) row[k - first] = -l(k, j);
        const double inverse = l(j, j);
        z.for_each_panel([&](double* panel, Index, Index lanes) {
            double* const x = panel + j * width;
            active_kernels<double>().subtract_columns(panel + first * width, width, lanes,
                                                      j - first, row, x);
            for (Index i = 0; i < lanes; ++i) x[i] *= inverse;
        });
    }
}

// Short rows are taken this many bytes at a time, so that each column is read in long runs.
constexpr Index rows_bytes = Index{128} << 10;
constexpr Index least_columns_to_poll = 300;

// Calls change(panels) on a few rows at a time, and replaces their first `count` entries by those
// from `result` on.
template <class Change>
void change_rows(const MutableView& a, Index result, Index count, int threads,
                 const Change& change) {
    const Index length = result + count, width = active_kernels<double>().panel_width;
    const Index step =
        round_up(std::max(task_bytes, rows_bytes / length) / bytes_of<double>, width);
    parallel_ranges(a.rows, static_cast<double>(a.columns * (count + 16)), threads,
                    [&](Range part) {
                        Panels<double> panels(length, std::min(step, part.count));
                        for (Index i = part.first; i < part.end(); i += step) {
                            const MutableView rows = a.row_range(i, std::min(step, part.end() - i));
                            panels.load(rows);
                            change(panels);
                            panels.store(rows.column_range(0, count), result);
                            if (a.columns >= least_columns_to_poll) Progress::poll();
                        }
                    });
}

void multiply_in(Precision arithmetic, const View& a, const View& b, Matrix& out, Write write,
                 int threads) {
    const bool add = write == Write::add;
    if (arithmetic == Precision::float32)
        multiply<float>({a}, Rounded(b, threads).view(), {.view = out.view(), .add = add}, threads);
    else
        multiply<double>({a}, b, {.view = out.view(), .add = add}, threads);
}

} // namespace

void divide_by_factor(const MutableView& v, Matrix l, int threads) {
    parallel_ranges(v.columns, 8 * static_cast<double>(v.columns), threads, [&](Range part) {
        for (Index j = part.first; j < part.end(); ++j) {
            for (Index i = 0; i < j; ++i) l(i, j) = -l(j, i);
            l(j, j) = 1 / l(j, j);
        }
    });
    change_rows(v, 0, v.columns, threads,
                [&](Panels<double>& rows) { solve_triangle(rows, l, {0, v.columns}); });
}

Matrix product(const View& a, const View& b, int threads, Precision arithmetic) {
    Matrix result(a.rows, b.columns);
    multiply_in(arithmetic, a, b, result, Write::over, threads);
    return result;
}

void multiply_in_place(const MutableView& a, const View& b, int threads) {
    change_rows(a, a.columns, b.columns, threads,
                [&](Panels<double>& rows) { rows.multiply(0, b, a.columns, Write::over); });
}

void mirror_upper(Matrix& a, int threads) {
    constexpr Index strip = 48;
    const Index order = a.rows(), strips = ceil_div(order, strip);
    parallel_for(strips, threads_for(8.0 * static_cast<double>(order * order), threads),
                 [&](Index task, int) {
                     const Index first = task * strip, end = std::min(order, first + strip);
                     for (Index j = first; j < end; ++j)
                         for (Index i = j + 1; i < end; ++i) a(i, j) = a(j, i);
                     const MutableView above =
                         a.view().row_range(first, end - first).column_range(end, order - end);
                     copy({above.transposed()},
                          {a.view().column_range(first, end - first).row_range(end, order - end)});
                 });
}

Distance distance_from_identity(const Matrix& h) {
    double largest = 0, squares = 0;
    for (Index j = 0; j < h.columns(); ++j) {
        const double* const column = h.column(j);
#pragma omp simd reduction(max : largest) reduction(+ : squares)
        for (Index i = 0; i < j; ++i) {
            largest = std::max(largest, std::abs(column[i]));
            squares += 2 * column[i] * column[i];
        }
        largest = std::max(largest, std::abs(column[j] - 1));
        squares += (column[j] - 1) * (column[j] - 1);
    }
    return {std::isnan(squares) ? squares : largest, std::sqrt(squares)};
}

double sum_of_squares(std::span<const double> values) {
    return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

void turn(const MutableView& v, const MutableView& w, Matrix angles, int threads) {
    multiply<double>({v}, angles.view(), {.view = w, .add = true}, threads);
    for (Index i = 0; i < v.columns * w.columns; ++i) angles.data()[i] *= -1;
    multiply<double>({w}, angles.view().transposed(), {.view = v, .add = true}, threads);
}

Matrix remove_span(const View& q, Matrix& w, int threads, Precision arithmetic) {
    Matrix coefficients = product(q.transposed(), w.view(), threads, arithmetic);
    for (Index i = 0; i < q.columns * w.columns(); ++i)
        coefficients.data()[i] = -coefficients.data()[i];
    if (q.columns > 0) multiply_in(arithmetic, q, coefficients.view(), w, Write::add, threads);
    return coefficients;
}

Index orthonormalise(Matrix& v, Index count, int threads, Group* group, double tolerance) {
    for (int pass = 0; count > 0; ++pass) {
        if (pass == most_passes) fail(Fault::solver, "the axes could not be made orthonormal");
        const MutableView columns = v.view().column_range(0, count);
        Matrix h =
            v.rows() > 0 ? gram<double>({columns}, threads).products : Matrix(count, count, 0.0);
        if (group) group->sum_upper(h);
        Distance distance = distance_from_identity(h);
        if (group) distance = group->from_leader(distance);
        if (distance.largest <= std::max(tolerance, rounding)) break;

        // Ranks with different CPUs would find different factors.
        if (!group || group->leads()) count = cholesky(h, least_pivot, threads);
        if (group) {
            count = group->from_leader(count);
            group->broadcast(h);
        }
        if (count > 0) divide_by_factor(columns.column_range(0, count), std::move(h), threads);
        if (distance.total <= one_pass) break;
    }
    return count;
}

} // namespace prinax
