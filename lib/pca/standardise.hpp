// From the columns' statistics and the caller's options to the matrix that is analysed.
#pragma once

#include "linalg/completion.hpp"
#include "model/options.hpp"
#include "source/live_columns.hpp"
#include "source/moments.hpp"

namespace prinax {

struct Standardisation {
    Columns columns;
    // Takes the data to (x - centre) / scales * weights, times `unit`: a power of two that brings
    // the largest column near 1, so that no later step can overflow.
    Frame frame;
    double unit;
    Buffer<double> scales;
    Buffer<double> deviations;      // each column's root mean square about the centre, as stored
    Buffer<Coordinate> coordinates; // a column that is not live is all zeros in the frame
    Index live_columns;             // this and the next two are of the whole matrix
    double total;                   // the sum of squares of the framed data
    Index rank_bound;               // components past this are null whatever the data
    bool fits_float32;              // whether the frame can be applied in float32 arithmetic

    bool live(Index j) const { return coordinates[j] == Coordinate::live; }
    LiveColumns live_ones(int threads = 1) const {
        return {frame.scale.data(), frame.scale.size(), threads};
    }

    // How far a column's mean is from its centre.
    double displacement(Index j) const {
        return columns.distance(j, frame.origin[j], frame.offset[j]);
    }
};

// Throws Fault::data if a scaled column overflows.
Standardisation standardise(Columns columns, const Census& census, const Options& options,
                            int threads = 1);

// What a column that is centred on its mean is multiplied by: its frame's scale, but for the unit.
double centred_column_factor(const Columns& columns, Index j, const Census& census,
                             const Options& options);

// Turns Moments::scatter into the upper triangle of Z'Z, where column j of Z is
// (x_j - centre_j) * factors[j].
void recentre(Matrix& scatter, const Buffer<double>& unit, const Standardisation& standard,
              const Buffer<double>& factors, double total_weight, int threads);

} // namespace prinax
