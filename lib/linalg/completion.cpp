#include "linalg/completion.hpp"

#include <cmath>

#include "kernels/kernel_set.hpp"
#include "kernels/long_sum.hpp"
#include "linalg/basis.hpp"
#include "linalg/qr.hpp"

namespace prinax {
namespace {

// For k known columns of length p, projection costs about this times p k, since it reads them about
// three times. The QR factorisation costs about k^3.
constexpr double projecting_cost = 20;

// The rows that have one kind of Coordinate, numbered in order across the group.
class Rows {
public:
    Rows(const Buffer<Coordinate>& coordinates, Coordinate kind, Group* group)
        : coordinates_(coordinates), kind_(kind),
          place_(place_in(group, std::ranges::count(coordinates, kind))) {}

    Index count() const { return place_.all; }

    // Calls visit(row, number) for this rank's share of the first `count`.
    template <class Visit>
    void for_first(Index count, const Visit& visit) const {
        for (Index i = 0, number = place_.first; i < coordinates_.size() && number < count; ++i)
            if (coordinates_[i] == kind_) visit(i, number++);
    }

private:
    const Buffer<Coordinate>& coordinates_;
    Coordinate kind_;
    Group::Place place_;
};

// A vector that is zero outside some rows is orthogonal to the known columns if it is so within
// those rows. So a QR factorisation of only as many rows as there are columns will do: the last
// columns of its Q are the ones wanted.
void complete_by_qr(const View& known, const MutableView& missing, const Rows& live, int threads,
                    Group* group) {
    const Index rows = known.columns + missing.columns;
    Matrix within(rows, known.columns, 0.0), complement(rows, missing.columns, 0.0);
    live.for_first(rows, [&](Index i, Index number) {
        for (Index j = 0; j < known.columns; ++j) within(number, j) = known(i, j);
    });
    sum_over(group, {within.data(), within.span().size()});
    for (Index j = 0; j < missing.columns; ++j) complement(known.columns + j, j) = 1;
    if (known.columns > 0 && (!group || group->leads()))
        Qr(std::move(within), threads).apply(complement);
    if (group) group->broadcast(complement);
    live.for_first(rows, [&](Index i, Index number) {
        for (Index j = 0; j < missing.columns; ++j)
            *reinterpret_cast<double*>(missing.address(i, j)) = complement(number, j);
    });
}

// Gram-Schmidt on one fixed vector, repeated until a round removes no more than `slight`. Returns
// false if the vector lies too near the span of the known columns.
bool complete_by_projection(const Matrix& v, Index known, double* missing, const Rows& live,
                            double slight, int threads, Group* group) {
    constexpr int most_rounds = 4;
    constexpr double least_left = 0x1p-20;
    const Kernels<double>& kernels = active_kernels<double>();
    const Index p = v.rows();
    Buffer<double> w(round_up(p, vector_grain), 0.0);
    // So few rows already span more than the known columns do, and are quick to read.
    Index filled = 0;
    live.for_first(known + 1, [&](Index i, Index number) {
        w[i] = std::sin(static_cast<double>(number * number + 1)); // as good as random
        filled = i + 1;
    });
    for (int round = 0; round < most_rounds; ++round, filled = p) {
        Buffer<double> along(known, 0.0);
        parallel_ranges(known, work_per_sum * static_cast<double>(p), threads, [&](Range some) {
            kernels.row_product(w.data(), v.column(some.first), p, filled, some.count,
                                along.data() + some.first);
        });
        sum_over(group, along);
        parallel_ranges(p, work_per_sum * static_cast<double>(known), threads, [&](Range some) {
            kernels.subtract_columns(v.data() + some.first, p, some.count, known, along.data(),
                                     w.data() + some.first);
        });
        const double left = std::sqrt(sum_over(group, sum_of_squares(w.span())));
        if (!(left > least_left)) break;
        for (double& entry : w) entry /= left;
        if (std::sqrt(sum_of_squares(along.span())) > slight * left) continue;
        std::copy_n(w.data(), p, missing);
        return true;
    }
    return false;
}

} // namespace

void complete_basis(Matrix& v, Index known, const Buffer<Coordinate>& coordinates, double slight,
                    int threads, Group* group) {
    std::fill(v.column(known), v.column(v.columns()), 0.0);
    const Rows empty(coordinates, Coordinate::empty, group);
    const Index next = std::min(v.columns(), known + empty.count()), missing = v.columns() - next;
    empty.for_first(next - known, [&](Index i, Index number) { v(i, known + number) = 1; });
    if (missing == 0) return;

    // Centring leaves wide data one null axis, for which a QR factorisation is dear.
    const Rows live(coordinates, Coordinate::live, group);
    const auto k = static_cast<double>(known);
    if (missing == 1 && projecting_cost * static_cast<double>(live.count()) < k * k &&
        complete_by_projection(v, known, v.column(next), live, slight, threads, group))
        return;
    complete_by_qr(v.view().column_range(0, known), v.view().column_range(next, missing), live,
                   threads, group);
}

} // namespace prinax
