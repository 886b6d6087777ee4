// From the columns' statistics and the caller's options to the matrix that is analysed.
#pragma once

#include "pca/moments.hpp"
#include "pca/options.hpp"

namespace prinax {

struct Standardisation {
    Columns columns;
    // Takes the data to (x - centre) / scales, times `unit`: a power of two that brings the largest
    // column near 1, so that no later step can overflow.
    Frame frame;
    double unit;
    Buffer<double> scales;
    Buffer<double>
        deviations; // each column's root mean square about the centre, in the data's units
    Buffer<std::uint8_t> empty; // whether the framed column is all zeros
    Index live_columns;         // that are not empty
    double total;               // the sum of squares of the framed data
    Index rank_bound;           // components past this are null whatever the data

    // How far a column's mean is from its centre.
    double displacement(Index j) const {
        return (columns.origin[j] - frame.origin[j]) + (columns.offset[j] - frame.offset[j]);
    }
};

// Throws Fault::data if a scaled column overflows.
Standardisation standardise(Columns columns, Index rows, const Options& options);

// Turns Moments::scatter into the upper triangle of Z'Z, where column j of Z is
// (x_j - centre_j) * factors[j].
void recentre(Matrix& scatter, const Buffer<double>& unit, const Standardisation& standard,
              const Buffer<double>& factors, Index rows);

} // namespace prinax
