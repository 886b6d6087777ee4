// Kaiser's varimax rotation of the axes times their standard deviations.
#pragma once

#include "model/model.hpp"
#include "source/data.hpp"

namespace prinax {

struct Varimax {
    Matrix rotation; // c x c
    Matrix patterns; // p x c
    Buffer<double> variances;
};

// The patterns come in order of falling variance, with the signs that axes have. Null components
// are not rotated, and have patterns of 0. Throws Fault::solver if the sweeps do not end. With
// a group it is collective, and each rank gets the patterns of its slice.
Varimax varimax(const Model& model, Index components, bool normalize, int threads, Group* slices);

// Writes the whitened scores times the rotation.
void transform_rotated(const Model& model, Data& x, const View& rotation,
                       const MutableView& scores);

} // namespace prinax
