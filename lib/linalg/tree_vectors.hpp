// The leading eigenvectors of a tridiagonal matrix, from the factors in its merge tree.
//
// A few vectors at a time pass down the levels, from the root to the leaves, which costs m^2
// multiply-adds a vector and stores nothing. A node with fewer rows than there are vectors is
// cheaper to multiply out first, so the descent ends at the level where that becomes true.
#pragma once

#include "linalg/merge_tree.hpp"
#include "linalg/panels.hpp"

namespace prinax {

template <class T>
class TreeVectors {
public:
    // Prepares for as many vectors as `result` has columns, and uses it as scratch meanwhile. The
    // team's panels have at least twice the order's entries.
    TreeVectors(const MergeTree& tree, Matrix& result, PanelTeam<T>& team);

    // Writes the vectors with these ranks to the first entries of the panels.
    void form(Range ranks, Panels<T>& panels) const;

private:
    void multiply_out(int level, T* vectors, PanelTeam<T>& team);
    void descend(int top, Index node, const Index* pairs, Panels<T>& panels) const;

    const MergeTree& tree_;
    int known_level_;
    T* known_; // the vectors of that level's nodes, stacked, as the columns of row-major blocks
    Buffer<T> room_;
};

} // namespace prinax
