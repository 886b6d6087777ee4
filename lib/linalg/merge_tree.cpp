#include "linalg/merge_tree.hpp"

#include <bit>
#include <cmath>
#include <numeric>

#include "linalg/small_eigen.hpp"

namespace prinax {
namespace {

// Up to this order, the QR iteration is faster than a merge and two halves.
constexpr Index largest_leaf = 32;

// In multiply-adds: a step of the QR iteration, and a term of the secular equation in all its uses.
constexpr double rotation_cost = 400;
constexpr double term_cost = 60;

} // namespace

MergeTree::MergeTree(Tridiagonal t, int threads)
    : depth_(static_cast<int>(
          std::bit_width(static_cast<std::size_t>((t.diagonal.size() - 1) / largest_leaf)))),
      values_(std::move(t.diagonal)), ranking_(order()),
      leaves_(round_up(largest(depth_), line_of<double>), order()), merges_(number(depth_, 0)),
      reals_(Merge::real_arrays * (depth_ * order() + merges_.size() * line_of<double>)),
      indices_(Merge::index_arrays * depth_ * order()), rotations_(depth_ * order()) {
    Matrix ends(order(), 2);
    const PairEnds pairs{values_.data(), ends.column(0), ends.column(1)};
    divide(t, pairs);

    const double cost = rotation_cost * static_cast<double>(order() * largest(depth_));
    parallel_for(Index{1} << depth_, threads_for(cost, threads), [&](Index node, int) {
        const auto [first, count] = rows(depth_, node);
        diagonalise(count, pairs.values + first, t.beside.data() + first, leaves_.column(first),
                    leaves_.rows());
        for (Index j = first; j < first + count; ++j) {
            pairs.firsts[j] = leaves_(0, j);
            pairs.lasts[j] = leaves_(count - 1, j);
        }
    });
    for (int level = depth_ - 1; level >= 0; --level) merge_level(level, threads);

    std::iota(ranking_.begin(), ranking_.end(), 0);
    std::ranges::sort(ranking_, [&](Index a, Index b) { return values_[a] > values_[b]; });
}

// T = diag(T1, T2) + z z', where z is 0 but beside the cut.
void MergeTree::divide(const Tridiagonal& t, const PairEnds& pairs) {
    for (int level = 0; level < depth_; ++level)
        for (Index node = 0; node < Index{1} << level; ++node) {
            const auto [first, size] = rows(level, node);
            const Index cut = rows(level + 1, 2 * node).end(), place = level * order() + first;
            const double coupling = t.beside[cut - 1];
            values_[cut - 1] -= std::abs(coupling);
            values_[cut] -= std::abs(coupling);
            merges_[number(level, node)] = {
                size,
                cut - first,
                coupling,
                {pairs.values + first, pairs.firsts + first, pairs.lasts + first},
                &reals_[Merge::real_arrays * (place + number(level, node) * line_of<double>)],
                &indices_[Merge::index_arrays * place],
                &rotations_[place]};
        }
}

void MergeTree::merge_level(int level, int most_threads) {
    const Index nodes = Index{1} << level, tasks = ceil_div(largest(level), Merge::roots_per_task);
    Merge* const merges = &merges_[number(level, 0)];
    const int threads = threads_for(
        term_cost * static_cast<double>(order() * (largest(level) + 100)), most_threads);
    const auto run = [&](void (Merge::*step)(Range)) {
        parallel_for(nodes * tasks, threads, [&](Index task, int) {
            Merge& merge = merges[task / tasks];
            const Range roots = share(merge.roots, task % tasks, tasks, line_of<double>);
            if (roots.count > 0) (merge.*step)(roots);
        });
    };
    parallel_for(nodes, threads, [&](Index node, int) { merges[node].deflate(); });
    run(&Merge::find_roots);
    run(&Merge::correct_weights);
    run(&Merge::measure_vectors);
}

} // namespace prinax
