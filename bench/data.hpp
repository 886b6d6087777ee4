// Matrices for the benchmarks: variances falling as 1/j on random axes, about non-zero means.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <random>
#include <type_traits>
#include <vector>

#include "cases.hpp"

namespace bench {

enum class Order { c, fortran };

// The deviations fall as 1 / sqrt(j), or geometrically to a condition number of 1e10.
enum class Spectrum { decaying, ill_conditioned };

// Far beyond the last cache.
constexpr Index large_bytes = 300'000'000;

template <class T>
constexpr const char* type_name = std::is_same_v<T, float> ? "float32" : "float64";

// Large arrays ask for huge pages, as NumPy's do.
template <class T>
std::shared_ptr<T[]> allocate(Index count) {
    constexpr std::size_t huge_page = 2 << 20;
    const std::size_t needed = static_cast<std::size_t>(count) * sizeof(T);
    const std::size_t alignment = needed < huge_page ? 64 : huge_page;
    const std::size_t bytes = (needed / alignment + 1) * alignment;
    void* const memory = std::aligned_alloc(alignment, bytes);
    if (!memory) throw std::bad_alloc();
    if (alignment == huge_page) madvise(memory, bytes, MADV_HUGEPAGE);
    return {static_cast<T*>(memory), [](T* data) { std::free(data); }};
}

// Copies share their elements.
template <class T>
struct Matrix {
    Index n;
    Index p;
    Order order = Order::c;
    std::shared_ptr<T[]> elements = allocate<T>(n * p);

    T* data() const { return elements.get(); }
    Index row_stride() const { return order == Order::c ? p : 1; }
    Index column_stride() const { return order == Order::c ? 1 : n; }
    T& operator()(Index i, Index j) const { return data()[i * row_stride() + j * column_stride()]; }

    // Serves as input or output.
    prinax_view view(Index first_row, Index rows) const {
        prinax_view result;
        prinax_view_output(&result, &(*this)(first_row, 0),
                           std::is_same_v<T, float> ? PRINAX_FLOAT32 : PRINAX_FLOAT64, rows, p,
                           row_stride(), column_stride());
        return result;
    }
    prinax_view view() const { return view(0, n); }
};

inline Matrix<double> random_rows(Index n, Index p, Spectrum spectrum) {
    std::mt19937_64 random(static_cast<std::uint64_t>(p));
    std::uniform_real_distribution<double> uniform(-1, 1);
    const Matrix<double> x{n, p, Order::fortran};
    for (Index j = 0; j < p; ++j) {
        const double fall =
            spectrum == Spectrum::decaying ? std::sqrt(j + 1.0) : std::pow(1e10, j / (p - 1.0));
        for (Index i = 0; i < n; ++i) x(i, j) = uniform(random) / fall;
    }
    // Butterflies of plane rotations mix all the columns.
    for (Index span = 1; span < p; span *= 2) {
        for (Index j = 0; j + span < p; ++j) {
            if (j & span) continue;
            const double cosine = uniform(random);
            const double sine = std::sqrt(1 - cosine * cosine);
            for (Index i = 0; i < n; ++i) {
                const double a = x(i, j);
                x(i, j) = cosine * a - sine * x(i, j + span);
                x(i, j + span) = sine * a + cosine * x(i, j + span);
            }
        }
    }
    for (Index j = 0; j < p; ++j) {
        const double mean = 3 + uniform(random);
        for (Index i = 0; i < n; ++i) x(i, j) += mean;
    }
    return x;
}

// Rows repeat after a few thousand, which changes no timing and saves seconds.
template <class T>
Matrix<T> random_matrix(Index n, Index p, Order order = Order::c,
                        Spectrum spectrum = Spectrum::decaying) {
    const Index period = std::min(n, 2 * p + 4099);
    const Matrix<double> rows = random_rows(period, p, spectrum);
    const Matrix<T> x{n, p, order};
    for (Index j = 0; j < p; ++j)
        for (Index i = 0; i < period; ++i) x(i, j) = static_cast<T>(rows(i, j));
    const Index lines = order == Order::c ? 1 : p;
    const Index length = n * p / lines;
    const Index lag = period * x.row_stride();
    for (T* line = x.data(); line < x.data() + n * p; line += length)
        for (Index i = lag; i < length; i += lag)
            std::copy_n(line, std::min(lag, length - i), line + i);
    return x;
}

inline Matrix<double> large_matrix(Index p, Spectrum spectrum = Spectrum::decaying) {
    return random_matrix<double>(large_bytes / (p * Index{sizeof(double)}), p, Order::c, spectrum);
}

// Registers prepare(x), for a large x of each type and order, as "KIND/TYPE/ORDER/p:P".
template <class Prepare>
void add_large(const std::string& kind, Index p, int repetitions, Prepare prepare,
               Manner manner = {}) {
    const auto add_type = [&]<class T>(T) {
        const Index n = large_bytes / (p * static_cast<Index>(sizeof(T)));
        for (const Order order : {Order::c, Order::fortran})
            add(
                kind + "/" + type_name<T> + (order == Order::c ? "/C" : "/F") +
                    "/p:" + std::to_string(p),
                repetitions, [=] { return prepare(random_matrix<T>(n, p, order)); }, manner);
    };
    add_type(double{});
    add_type(float{});
}

} // namespace bench
