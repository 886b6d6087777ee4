// The means and the centred cross-products of the columns, usually in one pass.
#pragma once

#include "source/source.hpp"

namespace prinax {

struct Moments {
    Columns columns;
    // The upper triangle of sum w (x_i - mean_i)(x_j - mean_j) unit_i unit_j. The units are powers
    // of two that keep it in range.
    Matrix scatter;
    Buffer<double> unit;
    Precision arithmetic; // that was used: float32 is given up when it would not be safe
};

Moments measure_moments(Source& source, Precision arithmetic);

// Takes the products of rows of this total weight to products about their mean: G -= s s' / weight.
void subtract_mean(Gram& gram, double weight, int threads);

// Calls update(j) for each column of an upper triangle, in any order.
template <class Update>
void update_triangle(Index order, int threads, const Update& update) {
    constexpr Index columns_per_task = 16, work_per_element = 8;
    threads = threads_for(static_cast<double>(work_per_element * order * order), threads);
    parallel_for(ceil_div(order, columns_per_task), threads, [&](Index task, int) {
        const Index end = order - task * columns_per_task; // the long columns come first
        for (Index j = std::max<Index>(0, end - columns_per_task); j < end; ++j) update(j);
    });
}

} // namespace prinax
