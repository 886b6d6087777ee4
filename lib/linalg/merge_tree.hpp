// The eigenvalues of a tridiagonal matrix by divide and conquer, with its eigenvectors left as a
// product of one factor for each level. That takes O(m^2) time and O(m log m) memory.
#pragma once

#include "linalg/merge.hpp"
#include "linalg/tridiagonal.hpp"

namespace prinax {

class MergeTree {
public:
    // The matrix has a norm near 1. Throws Fault::solver if a leaf
    // does not converge.
    MergeTree(Tridiagonal t, int threads);

    Index order() const { return values_.size(); }

    // Level l has 2^l nodes, and the leaves are at level depth().
    int depth() const { return depth_; }
    Range rows(int level, Index node) const {
        const Index first = (node * order()) >> level;
        return {first, (((node + 1) * order()) >> level) - first};
    }
    Index largest(int level) const { return ceil_div(order(), Index{1} << level); }
    const Merge& merge(int level, Index node) const { return merges_[number(level, node)]; }

    // Each leaf's vectors, as columns.
    View leaf_vectors(Index node) const {
        const auto [first, count] = rows(depth_, node);
        return leaves_.view().column_range(first, count).row_range(0, count);
    }

    // The values as the root numbers them, and those numbers from the largest value down.
    const Buffer<double>& values() const { return values_; }
    const Buffer<Index>& ranking() const { return ranking_; }

private:
    static Index number(int level, Index node) { return (Index{1} << level) - 1 + node; }
    void divide(const Tridiagonal& t, const PairEnds& pairs);
    void merge_level(int level, int threads);

    int depth_;
    Buffer<double> values_;
    Buffer<Index> ranking_;
    Matrix leaves_;
    Buffer<Merge> merges_;
    Buffer<double> reals_; // these three are lent to the merges
    Buffer<Index> indices_;
    Buffer<Rotation> rotations_;
};

} // namespace prinax
