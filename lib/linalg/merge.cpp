#include "linalg/merge.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "kernels/kernel_set.hpp"
#include "linalg/secular.hpp"

namespace prinax {
namespace {

// The whole matrix has a norm near 1. Keeping to a smaller stretch's own norm gives its small
// values extra digits, but past this share the secular equation's terms could underflow.
constexpr double least_norm = 0x1p-24;

} // namespace

// The rotation leaves cosine * sine * gap off the diagonal.
bool Merge::rotate_away(Index deflated, Index kept, double* z, double tolerance) {
    const double gap = pairs.values[kept] - pairs.values[deflated],
                 square = z[kept] * z[kept] + z[deflated] * z[deflated];
    if (std::abs(gap * z[kept] * z[deflated]) > tolerance * square) return false;
    const double norm = std::sqrt(square), cosine = z[kept] / norm, sine = -z[deflated] / norm;
    z[kept] = norm;
    pairs.values[deflated] += sine * sine * gap;
    pairs.values[kept] -= sine * sine * gap;
    for (double* const row : {pairs.firsts, pairs.lasts}) {
        const double x = row[deflated], y = row[kept];
        row[deflated] = cosine * x + sine * y;
        row[kept] = cosine * y - sine * x;
    }
    rotations[rotation_count++] = {deflated, kept, cosine, sine};
    return true;
}

void Merge::deflate() {
    std::fill_n(reals, real_arrays * (size + line_of<double>), 0.0);
    double* const z = array(offsets);
    const double root = std::sqrt(std::abs(coupling));
    double norm = std::max(least_norm, std::abs(coupling));
    for (Index i = 0; i < size; ++i) {
        z[i] = i < half ? root * std::exchange(pairs.lasts[i], 0)
                        : std::copysign(root, coupling) * std::exchange(pairs.firsts[i], 0);
        norm = std::max(norm, std::abs(pairs.values[i]));
    }
    const double tolerance = 0x1p-52 * norm;

    Index* const rising = indices + size;
    std::iota(rising, rising + size, 0);
    std::sort(rising, rising + size,
              [&](Index a, Index b) { return pairs.values[a] < pairs.values[b]; });
    Index* const source = indices;
    Index next_deflated = size;
    for (const Index i : std::span(rising, rising + size)) {
        if (std::abs(z[i]) * root <= tolerance)
            source[--next_deflated] = i;
        else if (roots > 0 && rotate_away(source[roots - 1], i, z, tolerance))
            source[--next_deflated] = std::exchange(source[roots - 1], i);
        else
            source[roots++] = i;
    }

    for (Index i = 0; i < size; ++i) {
        array(poles)[i] = pairs.values[source[i]];
        array(weights)[i] = z[source[i]];
        array(squares)[i] = z[source[i]] * z[source[i]];
        array(firsts)[i] = pairs.firsts[source[i]];
        array(lasts)[i] = pairs.lasts[source[i]];
    }
    std::copy(array(poles) + roots, array(poles) + size, pairs.values + roots);
    std::copy(array(firsts) + roots, array(firsts) + size, pairs.firsts + roots);
    std::copy(array(lasts) + roots, array(lasts) + size, pairs.lasts + roots);
}

void Merge::find_roots(Range range) {
    for (Index j = range.first; j < range.end(); ++j) {
        const auto [origin, offset] =
            secular_root({array(poles), array(poles) + roots}, array(squares), j);
        array(origins)[j] = origin;
        array(offsets)[j] = offset;
        pairs.values[j] = origin + offset;
    }
}

// The computed roots are exact for a nearby z. Its vectors are orthogonal, however close the roots
// lie (Gu and Eisenstat, 1995).
void Merge::correct_weights(Range range) {
    double products[roots_per_task];
    active_kernel_set().solver.root_products(vectors({0, roots}, {0, roots}), range.first,
                                             range.count, products);
    double* const z = array(weights) + range.first;
    for (Index i = 0; i < range.count; ++i) z[i] = std::copysign(std::sqrt(products[i]), z[i]);
}

void Merge::measure_vectors(Range range) {
    double sums[roots_per_task], first[roots_per_task], last[roots_per_task];
    active_kernel_set().solver.measure_cauchy(vectors({0, roots}, range), array(firsts),
                                              array(lasts), sums, first, last);
    for (Index j = 0; j < range.count; ++j) {
        const double scale = array(inverse_norms)[range.first + j] = 1 / std::sqrt(sums[j]);
        pairs.firsts[range.first + j] = scale * first[j];
        pairs.lasts[range.first + j] = scale * last[j];
    }
}

} // namespace prinax
