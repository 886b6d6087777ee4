// The contracts of the kernels that only the eigensolver uses.
#pragma once

#include "base/index.hpp"

namespace prinax {

// The elements in a cache line, which is a whole number of vectors in every set.
template <class T>
constexpr Index line_of = cache_line / bytes_of<T>;

// The vector work that follows the product A v in one step of the reduction to tridiagonal form:
//     w = along_v v - tau (the sum of the partial products)
//     pending = v,  reflector = v / v_last
//     v = stale + correction + w_last v + v_last w
template <class T>
struct ReductionStep {
    const T* partials;
    Index partial_stride;
    Index parts;
    const T* stale;
    const T* correction;
    T* v;
    T* w;
    T* pending;
    T* reflector;
    T tau, along_v, v_last, w_last;
};

// The matrix with entries weights[i] / ((poles[i] - origins[j]) - offsets[j]). A root origin +
// offset is held in two parts, so that its distance from the nearest pole, its origin, is exact.
// Each array is padded to whole vectors.
struct Cauchy {
    Index rows;
    const double* poles;
    const double* weights;
    Index columns;
    const double* origins;
    const double* offsets;
};

template <class T>
struct SolverKernelsOf {
    // y += S x, where S is the part of a symmetric matrix that is stored in the line_of<T> columns
    // from number `first` on: the whole diagonal block, and what lies above it.
    void (*symmetric_product)(const T* columns, Index stride, Index first, const T* x, T* y);

    // For the rows in [first, end), rounded up to whole vectors.
    void (*finish_step)(const ReductionStep<T>& step, Index first, Index end);

    // out[i * stride + j] = c(i, j) scales[j], for columns rounded up to whole float64 vectors.
    void (*write_cauchy)(const Cauchy& c, const double* scales, T* out, Index stride);
};

struct PoleSum {
    double value; // of squares[i] / distance[i]
    double slope; // of squares[i] / distance[i]^2
};

// Outputs are padded to whole vectors.
struct SolverKernels {
    SolverKernelsOf<double> float64;
    SolverKernelsOf<float> float32;

    // The distances are (poles[i] - origin) - offset, for i < count.
    PoleSum (*pole_sum)(const double* poles, const double* squares, Index count, double origin,
                        double offset);

    // For `count` of a square c's poles d, from number `first` on: the product over j of
    // (root[j] - d) / (poles[j] - d), with 1 for the divisor that is 0.
    void (*root_products)(const Cauchy& c, Index first, Index count, double* products);

    // For each column of c: the sum of its squares, and its inner products with x and y.
    void (*measure_cauchy)(const Cauchy& c, const double* x, const double* y, double* squares,
                           double* with_x, double* with_y);

    template <class T>
    const SolverKernelsOf<T>& of() const {
        if constexpr (sizeof(T) == sizeof(float))
            return float32;
        else
            return float64;
    }
};

} // namespace prinax
