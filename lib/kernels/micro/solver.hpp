// The eigensolver's kernels: those of the reduction, and those of the secular equation.
#pragma once

#include "kernels/solver_kernels.hpp"
#include "simd/lanes.hpp"

namespace prinax::micro {

// Each element above the diagonal block is loaded once and used twice: in the dot product of its
// column, and in the update of its row.
template <class S, class T = typename S::Element>
void symmetric_product(const T* a, Index stride, Index first, const T* x, T* y) {
    using Vector = typename S::Vector;
    constexpr int columns = sizeof(Vector) < cache_line ? 4 : 8;
    Vector dots[line_of<T>];
    for (int j = 0; j < line_of<T>; j += columns, a += columns * stride) {
        Vector factor[columns], dot[columns];
        PRINAX_UNROLL
        for (int c = 0; c < columns; ++c) {
            factor[c] = S::splat(x[first + j + c]);
            dot[c] = S::splat(0);
        }
        for (Index i = 0; i < first; i += S::lanes) {
            const Vector part = simd::in_register(S::load(x + i));
            Vector update{};
            PRINAX_UNROLL
            for (int c = 0; c < columns; ++c) {
                const Vector element = simd::in_register(S::load(a + c * stride + i));
                dot[c] = S::fma(element, part, dot[c]);
                update = c == 0 ? element * factor[c] : S::fma(element, factor[c], update);
            }
            S::store(y + i, S::load(y + i) + update);
        }
        for (Index i = first; i < first + line_of<T>; i += S::lanes) {
            PRINAX_UNROLL
            for (int c = 0; c < columns; ++c)
                dot[c] = S::fma(S::load(a + c * stride + i), S::load(x + i), dot[c]);
        }
        PRINAX_UNROLL
        for (int c = 0; c < columns; ++c) dots[j + c] = dot[c];
    }
    for (int j = 0; j < line_of<T>; j += S::lanes)
        S::store(y + first + j, S::load(y + first + j) + simd::lane_totals<S>(dots + j));
}

template <class S, class T = typename S::Element>
void finish_step(const ReductionStep<T>& given, Index first, Index end) {
    const ReductionStep<T> step = given; // which no store can change
    const auto minus_tau = S::splat(-step.tau), along_v = S::splat(step.along_v),
               v_last = S::splat(step.v_last), w_last = S::splat(step.w_last),
               inverse = S::splat(1 / step.v_last);
    for (Index i = first; i < end; i += S::lanes) {
        auto product = S::load(step.partials + i);
        for (Index part = 1; part < step.parts; ++part)
            product = product + S::load(step.partials + part * step.partial_stride + i);
        const auto v = S::load(step.v + i), w = S::fma(minus_tau, product, along_v * v);
        const auto column = S::load(step.stale + i) + S::load(step.correction + i);
        S::store(step.w + i, w);
        S::store(step.pending + i, v);
        S::store(step.reflector + i, v * inverse);
        S::store(step.v + i, S::fma(v_last, w, S::fma(w_last, v, column)));
    }
}

// Row i of a Cauchy matrix, in the lanes of its columns from j on.
template <class S>
PRINAX_INLINE typename S::Vector cauchy_entries(const Cauchy& c, Index i, Index j) {
    return S::splat(c.weights[i]) /
           ((S::splat(c.poles[i]) - S::load(c.origins + j)) - S::load(c.offsets + j));
}

template <class S, class T>
void write_cauchy(const Cauchy& given, const double* scales, T* out, Index stride) {
    const Cauchy c = given;
    for (Index i = 0; i < c.rows; ++i, out += stride)
        for (Index j = 0; j < c.columns; j += S::lanes) {
            double entries[S::lanes];
            S::store(entries, cauchy_entries<S>(c, i, j) * S::load(scales + j));
#pragma omp simd
            for (int lane = 0; lane < S::lanes; ++lane)
                out[j + lane] = static_cast<T>(entries[lane]);
        }
}

template <class S>
void measure_cauchy(const Cauchy& c, const double* x, const double* y, double* squares,
                    double* with_x, double* with_y) {
    for (Index j = 0; j < c.columns; j += S::lanes) {
        auto square = S::splat(0), x_sum = square, y_sum = square;
        for (Index i = 0; i < c.rows; ++i) {
            const auto entries = cauchy_entries<S>(c, i, j);
            square = S::fma(entries, entries, square);
            x_sum = S::fma(entries, S::splat(x[i]), x_sum);
            y_sum = S::fma(entries, S::splat(y[i]), y_sum);
        }
        S::store(squares + j, square);
        S::store(with_x + j, x_sum);
        S::store(with_y + j, y_sum);
    }
}

template <class S>
PoleSum pole_sum(const double* poles, const double* squares, Index count, double origin,
                 double offset) {
    using Vector = typename S::Vector;
    const Vector zero = S::splat(0), one = S::splat(1);
    Vector value = zero, slope = zero;
    const auto distance = [&](Vector pole) { return (pole - S::splat(origin)) - S::splat(offset); };
    const auto add = [&](Vector square, Vector inverse) {
        const Vector term = square * inverse;
        value = value + term;
        slope = S::fma(term, inverse, slope);
    };
    Index i = 0;
    // Two reciprocals for one division: 1 / a = b / (a b).
    for (; i + 2 * S::lanes <= count; i += 2 * S::lanes) {
        const Vector a = distance(S::load(poles + i)), b = distance(S::load(poles + i + S::lanes));
        const Vector both = one / (a * b);
        add(S::load(squares + i), b * both);
        add(S::load(squares + i + S::lanes), a * both);
    }
    for (; i < count; i += S::lanes) {
        const int used = static_cast<int>(simd::least(count - i, S::lanes));
        const Vector square = S::load_first(squares + i, used);
        add(square, one / (square == zero ? one : distance(S::load_first(poles + i, used))));
    }
    return {simd::total<S>(value), simd::total<S>(slope)};
}

template <class S>
void root_products(const Cauchy& c, Index first, Index count, double* products) {
    using Vector = typename S::Vector;
    const Vector zero = S::splat(0), one = S::splat(1);
    for (Index i = 0; i < count; i += S::lanes) {
        const Vector pole = S::load(c.poles + first + i);
        const auto to_root = [&](Index j) {
            return (S::splat(c.origins[j]) - pole) + S::splat(c.offsets[j]);
        };
        const auto to_pole = [&](Index j) {
            const Vector gap = S::splat(c.poles[j]) - pole;
            return gap == zero ? one : gap;
        };
        Vector product = c.columns % 2 == 0 ? one : to_root(0) / to_pole(0);
        for (Index j = c.columns % 2; j < c.columns; j += 2)
            product = product * ((to_root(j) * to_root(j + 1)) / (to_pole(j) * to_pole(j + 1)));
        S::store(products + i, product);
    }
}

template <class Wide, class Narrow>
consteval SolverKernels solver_kernels() {
    return {{symmetric_product<Wide>, finish_step<Wide>, write_cauchy<Wide, double>},
            {symmetric_product<Narrow>, finish_step<Narrow>, write_cauchy<Wide, float>},
            pole_sum<Wide>,
            root_products<Wide>,
            measure_cauchy<Wide>};
}

} // namespace prinax::micro
