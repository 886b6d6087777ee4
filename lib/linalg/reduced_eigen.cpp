#include "linalg/reduced_eigen.hpp"

#include "linalg/block_reflector.hpp"
#include "linalg/tree_vectors.hpp"

namespace prinax {
namespace {

// Deflating at the float32 reduction's own rounding would add to its error.
constexpr double float32_deflation = 0x1p-30;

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
    const TreeVectors<T> tridiagonal(tree, count, team);
    const BackTransform<T> back(q, count, team);
    Matrix vectors(order, count);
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
    if (reduction == Precision::float32) {
        auto [t, q] = reduce_to_tridiagonal<float>(a, scale, threads);
        tree_.emplace(std::move(t), float32_deflation, threads);
        q_ = std::move(q);
    } else {
        auto [t, q] = reduce_to_tridiagonal<double>(a, scale, threads);
        tree_.emplace(std::move(t), 0x1p-53, threads);
        if (vectors == Precision::float32)
            q_ = narrowed(q, threads);
        else
            q_ = std::move(q);
    }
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

// The reduction slows when its triangle no longer fits in the last cache.
double reduction_cost(Index order, Index count, Precision precision) {
    const auto m = static_cast<double>(order), k = static_cast<double>(count);
    const double share = precision == Precision::float32 ? 0.5 : 1;
    const double reduction = share * m * m < 2500.0 * 2500 ? 1.3 : 2.2;
    return m * m * (share * (reduction * m + 1.9 * k) + 300);
}

} // namespace prinax
