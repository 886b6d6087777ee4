// Copies an operand to a destination, with both their maps: a pack and an unpack.
#pragma once

#include "base/buffer.hpp"
#include "kernels/kernel_set.hpp"

namespace prinax {

// Returns whether every value is finite in the destination's type. Allocates nothing.
bool copy(const Operand<double>& a, const Destination<double>& out);

// The same, in the arithmetic of other kernels.
template <class T>
bool copy(const Operand<T>& a, const Destination<T>& out, const Kernels<T>& kernels);

// A float32 copy of a matrix.
class Rounded {
public:
    Rounded(const View& a, int threads);

    View view() const { return view_; }

private:
    Buffer<float> values_;
    MutableView view_;
};

} // namespace prinax
