// A shift and a scale for each column, which the kernels apply as they read the data.
#pragma once

#include <bit>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "kernels/operand.hpp"

namespace prinax {

// x -> ((x - origin) - offset) * scale.
template <class T>
struct BasicFrame {
    Buffer<T> origin;
    Buffer<T> offset;
    Buffer<T> scale;

    Affine<T> map() const { return {origin.data(), offset.data(), scale.data()}; }

    // In float32 the shift keeps 48 bits.
    void set(Index j, double shift, double further_shift, double factor) {
        origin[j] = static_cast<T>(shift + further_shift);
        offset[j] = static_cast<T>((shift - origin[j]) + further_shift);
        scale[j] = static_cast<T>(factor);
    }
};

using Frame = BasicFrame<double>;

inline BasicFrame<float> narrowed(const Affine<double>& frame, Index p, int threads) {
    BasicFrame<float> result{Buffer<float>(p), Buffer<float>(p), Buffer<float>(p)};
    parallel_ranges(p, 64, threads, [&](Range some) {
        for (Index j = some.first; j < some.end(); ++j)
            result.set(j, frame.origin[j], frame.offset[j], frame.scale[j]);
    });
    return result;
}

// Whether a magnitude is so far inside float32's range that its products are too.
constexpr bool moderate(double magnitude) { return magnitude > 0x1p-40 && magnitude < 0x1p40; }

// The power of two that scales a magnitude into [1, 2), or as near as float64 allows; 1 for 0.
inline double normaliser(double magnitude) {
    if (magnitude == 0) return 1;
    constexpr std::uint64_t largest = 2046;
    const std::uint64_t exponent =
        std::min(std::bit_cast<std::uint64_t>(magnitude) >> 52, largest - 1);
    return std::bit_cast<double>((largest - exponent) << 52);
}

} // namespace prinax
