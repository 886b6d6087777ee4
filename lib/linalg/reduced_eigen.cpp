#include "linalg/reduced_eigen.hpp"

#include <cmath>

#include "linalg/block_reflector.hpp"
#include "linalg/tree_vectors.hpp"

namespace prinax {
namespace {

// The reduction is the Lanczos process in another form, so its first steps take the largest values
// out of the matrix. Making those few in float64 leaves float32 a block of far smaller norm, and so
// errors that are small beside the small values. This is the order of that block.
Index rest_for_float32(Index order) {
    return (order - 16 - order / 64) / line_of<float> * line_of<float>;
}

// Gershgorin's bound on the norm of the leading block of an order.
double norm_bound(const Tridiagonal& t, Index order) {
    double bound = 0, before = 0;
    for (Index j = 0; j < order; ++j) {
        const double after = j + 1 < order ? std::abs(t.beside[j]) : 0;
        bound = std::max(bound, std::exchange(before, after) + std::abs(t.diagonal[j]) + after);
    }
    return bound;
}

// From the tridiagonal matrix's vectors to the original's, as in LAPACK's dormtr.
template <class T>
class BackTransform {
public:
    BackTransform(const Reflectors<T>& q, Index count, PanelTeam<T>& team)
        : q_(q), order_(q.tau.size()),
          // Narrow blocks cost less to combine, and more to apply.
          width_(order_ < 200 || count < 32 ? widest_reflector_block / 3 : widest_reflector_block),
          combinations_(order_ * widest_reflector_block) {
        static_assert(Staircase<T>::step % widest_reflector_block == 0);
        const Index blocks = ceil_div(order_, width_);
        team.share_out(blocks, 1, static_cast<double>(order_ * width_ * width_),
                       [&](Panels<T>& panels, Index task, Range) {
                           const Index first = (blocks - 1 - task) * width_;
                           combine_reflectors(block(first), &q.tau[first], panels,
                                              &combinations_[first * widest_reflector_block]);
                       });
    }

    // Leading vectors often vanish in the first rows, and so miss the first reflectors.
    void apply(Panels<T>& z) const {
        constexpr T floor = std::numeric_limits<T>::epsilon() / 1024;
        Index start = 0;
        while (start < order_ && z.negligible(start, floor)) ++start;
        for (Index first = start / width_ * width_; first < order_; first += width_) {
            const View v = block(first);
            reflect(z, 0, v, combination(&combinations_[first * widest_reflector_block], v.columns),
                    order_);
        }
    }

private:
    View block(Index first) const {
        return q_.vectors.block(first, std::min(width_, order_ - first));
    }

    const Reflectors<T>& q_;
    Index order_;
    Index width_;
    Buffer<T> combinations_;
};

// Each task's vectors stay packed from the root of the tree to the last reflector.
template <class T>
Matrix vectors_from(const MergeTree& tree, const Reflectors<T>& q, Index count, int threads) {
    const Index order = tree.order();
    PanelTeam<T> team(order + std::max(order, reflector_scratch), count, threads);
    Matrix vectors(order, count);
    const TreeVectors<T> tridiagonal(tree, vectors, team);
    const BackTransform<T> back(q, count, team);
    team.share_out(1, count, 2 * static_cast<double>(order * order),
                   [&](Panels<T>& panels, Index, Range ranks) {
                       tridiagonal.form(ranks, panels);
                       back.apply(panels);
                       panels.store(
                           vectors.view().column_range(ranks.first, ranks.count).transposed());
                   });
    return vectors;
}

} // namespace

ReducedEigen::ReducedEigen(const Matrix& a, double scale, Precision reduction, Precision vectors,
                           int threads)
    : scale_(scale), threads_(threads) {
    const Index rest = reduction == Precision::float32 ? rest_for_float32(a.rows()) : 0;
    const auto keep = [&](auto reduced) {
        float32_norm_ = norm_bound(reduced.t, rest) / scale;
        tree_.emplace(std::move(reduced.t), threads);
        q_ = std::move(reduced.q);
    };
    Reduction<double> begun = reduce_to_tridiagonal(a, scale, rest, threads);
    if (vectors == Precision::float32)
        keep(finish_in_float32(std::move(begun), rest, threads));
    else
        keep(std::move(begun));
}

Buffer<double> ReducedEigen::values() const {
    Buffer<double> values(tree_->order());
    for (Index j = 0; j < values.size(); ++j)
        values[j] = tree_->values()[tree_->ranking()[j]] / scale_;
    return values;
}

Matrix ReducedEigen::leading_vectors(Index count) const {
    if (const auto* const q = std::get_if<Reflectors<float>>(&q_))
        return vectors_from(*tree_, *q, count, threads_);
    return vectors_from(*tree_, std::get<Reflectors<double>>(q_), count, threads_);
}

void ReducedEigen::narrow_vectors() {
    if (auto* const q = std::get_if<Reflectors<double>>(&q_))
        q_ = finish_in_float32({{}, std::move(*q)}, 0, threads_).q;
}

// The reduction slows when its triangle no longer fits in the last cache. In float32 it still
// starts in float64, and its result is checked. The last term is the leaves' QR iterations.
double reduction_cost(Index order, Index count, Precision precision) {
    const auto m = static_cast<double>(order), k = static_cast<double>(count);
    const bool narrow = precision == Precision::float32;
    const double reduction = (narrow ? 0.5 : 1) * m * m < 1800.0 * 1800 ? 1.3 : 2.2;
    return m * m * ((narrow ? 0.6 : 1) * (reduction * m + 1.9 * k) + 400) + 3e4 * m;
}

} // namespace prinax
