// As in LAPACK's dgeqrf and dtpqrt: a panel is factored a column at a time, and its reflectors are
// applied to the later columns together.
#include "linalg/qr.hpp"

#include <cmath>

#include "kernels/copy.hpp"
#include "linalg/block_reflector.hpp"
#include "linalg/range.hpp"

namespace prinax {
namespace {

// A wider panel makes the later columns' products more efficient, and the serial part dearer.
Index panel_columns(Index columns) { return columns < 256 ? 16 : 32; }

int threads_for_qr(Index rows, Index columns, int threads) {
    return threads_for(static_cast<double>(rows * columns * panel_columns(columns)), threads);
}

// Turns x, which is 0 before entry c and padded with zeros, into the v of a reflector that takes it
// to a multiple of e_c. Returns that multiple.
double make_reflector(double* x, Index c, Index rows, double& tau) {
    const double head = std::exchange(x[c], 0);
    double peak = 0;
#pragma omp simd reduction(max : peak)
    for (Index i = c; i < rows; ++i) peak = std::max(peak, std::abs(x[i]));
    tau = 0;
    if (peak == 0) return head;

    const double scale = unit_scale(std::max(peak, std::abs(head))), alpha = scale * head;
    for (Index i = c; i < rows; ++i) x[i] *= scale;
    double squares = alpha * alpha;
    active_kernels<double>().row_product(x, x, 0, rows, 1, &squares);
    require_finite({&squares, 1});
    const double beta = -std::copysign(std::sqrt(squares), alpha), inverse = 1 / (alpha - beta);
    for (Index i = c; i < rows; ++i) x[i] *= inverse;
    x[c] = 1;
    tau = (beta - alpha) / beta;
    return beta / scale;
}

// One block of reflectors at a time, for a matrix whose rows lie in two parts.
class BlockStep {
public:
    BlockStep(Index most_rows, Index columns, int threads)
        : v_(round_up(most_rows, vector_grain), panel_columns(columns)),
          team_(most_rows + reflector_scratch, columns, threads) {}

    // Factors the first top.rows columns of [top; bottom], where top's are upper triangular
    // afterwards, and reflects the others. Writes M. Returns V.
    View run(const MutableView& top, const MutableView& bottom, double* m) {
        const Index count = top.rows, rows = count + bottom.rows;
        const MutableView v = v_.view().row_range(0, rows).column_range(0, count);
        copy({top.column_range(0, count)}, {v.row_range(0, count)});
        copy({bottom.column_range(0, count)}, {v.row_range(count, bottom.rows)});
        double tau[widest_reflector_block];
        factor_panel(rows, top, tau);
        team_.share_out(1, 1, 0, [&](Panels<double>& panels, Index, Range) {
            combine_reflectors(v, tau, panels, m);
        });
        team_.share_out(
            1, top.columns - count, static_cast<double>(2 * rows * count),
            [&](Panels<double>& panels, Index, Range later) {
                const auto part = [&](const MutableView& of) {
                    return of.column_range(count + later.first, later.count).transposed();
                };
                panels.load(part(top));
                panels.load(part(bottom), count);
                reflect(panels, 0, v, combination(m, count), rows);
                panels.store(part(top));
                panels.store(part(bottom), count);
            });
        return v;
    }

private:
    void factor_panel(Index rows, const MutableView& top, double* tau) {
        const Kernels<double>& kernels = active_kernels<double>();
        const Index count = top.rows;
        for (Index c = 0; c < count; ++c) {
            double* const x = v_.column(c);
            std::fill(x + rows, x + round_up(rows, vector_grain), 0.0);
        }
        for (Index c = 0; c < count; ++c) {
            double* const x = v_.column(c);
            double* const r = reinterpret_cast<double*>(top.address(0, c));
            for (Index i = 0; i < count; ++i) r[i] = i < c ? std::exchange(x[i], 0) : 0;
            r[c] = make_reflector(x, c, rows, tau[c]);
            double dots[widest_reflector_block] = {};
            kernels.row_product(x, v_.column(c + 1), v_.rows(), rows, count - c - 1, dots);
            for (Index k = c + 1; k < count; ++k) {
                const double factor = tau[c] * dots[k - c - 1];
                kernels.subtract_columns(x, 0, rows, 1, &factor, v_.column(k));
            }
        }
    }

    Matrix v_;
    PanelTeam<double> team_;
};

} // namespace

Qr::Qr(Matrix a, int threads)
    : threads_(threads), v_(std::move(a)), r_(v_.columns(), v_.columns(), 0.0),
      combinations_(widest_reflector_block, v_.columns()) {
    const Index rows = v_.rows(), columns = v_.columns(), width = panel_columns(columns);
    threads = threads_for_qr(rows, columns, threads);
    with_team(threads, [&] {
        BlockStep step(rows, columns, threads);
        for (Index j = 0; j < columns; j += width) {
            const Index count = std::min(width, columns - j);
            const MutableView rest = v_.view().column_range(j, columns - j).row_range(j, rows - j);
            const MutableView top = rest.row_range(0, count);
            const View v =
                step.run(top, rest.row_range(count, rest.rows - count), combinations_.column(j));
            copy({top}, {r_.view().column_range(j, columns - j).row_range(j, count)});
            copy({v}, {rest.column_range(0, count)});
        }
    });
}

void Qr::apply(Matrix& z) const {
    const Index rows = v_.rows(), columns = v_.columns(), width = panel_columns(columns);
    PanelTeam<double>(rows + reflector_scratch, z.columns(), threads_)
        .share_out(1, z.columns(), static_cast<double>(rows * columns),
                   [&](Panels<double>& panels, Index, Range part) {
                       const MutableView vectors =
                           z.view().column_range(part.first, part.count).transposed();
                       panels.load(vectors);
                       for (Index j = round_up(columns, width) - width; j >= 0; j -= width) {
                           const Index count = std::min(width, columns - j);
                           reflect(panels, j,
                                   v_.view().column_range(j, count).row_range(j, rows - j),
                                   combination(combinations_.column(j), count).transposed(), rows);
                       }
                       panels.store(vectors);
                   });
}

// Below its diagonal R is 0, so a block of reflectors meets only its own rows of R.
void update_triangular_factor(Matrix& r, Matrix b, int threads) {
    const Index order = r.rows(), width = panel_columns(order);
    threads = threads_for_qr(b.rows(), order, threads);
    with_team(threads, [&] {
        BlockStep step(width + b.rows(), order, threads);
        Matrix m(widest_reflector_block, width);
        for (Index j = 0; j < order; j += width)
            step.run(r.view().column_range(j, order - j).row_range(j, std::min(width, order - j)),
                     b.view().column_range(j, order - j), m.data());
    });
}

} // namespace prinax
