#include "kernels/integer_gram.hpp"

#include <cmath>

#include "base/progress.hpp"

namespace prinax {
namespace {

__extension__ using Int128 = __int128;

// Progress is reported after each part of this many elements. A part has at least so many rows, so
// that adding up the parts' Gram matrices costs little.
constexpr Index elements_per_part = Index{1} << 28;
constexpr Index fewest_rows_per_part = Index{1} << 17;

const IntegerKernels* kernels_for(Type type, const KernelSet& set) {
    if (!is_integer(type) || bytes_in(type) > 2 || !set.integers) return nullptr;
    const IntegerKernels& found = bytes_in(type) == 1 ? set.integers->bytes : set.integers->words;
    return found.kernels.gram_tile ? &found : nullptr;
}

// What packing subtracts from an unsigned type, to make it signed.
double signing_shift(Type type) {
    return type == Type::uint8 ? 0x1p7 : type == Type::uint16 ? 0x1p15 : 0;
}

// The Gram matrix of a - signing_shift(), whose entries are exact integers.
Gram signed_gram(const View& a, int threads, const KernelSet& set) {
    const auto& [kernels, bias] = *kernels_for(a.type, set);
    Gram result = gram<std::int32_t>({a}, threads, kernels);
    for (Index j = 0; j < a.columns; ++j)
        for (Index i = 0; i <= j; ++i) result.products(i, j) -= bias * result.sums[j];
    return result;
}

// Adds up gram_of(part), over parts so short that no sum of products of two differences of
// elements can pass 2^53.
template <class GramOf>
Gram sum_over_exact_parts(const View& a, const GramOf& gram_of) {
    const Index p = a.columns, exact_rows = Index{1} << (53 - 16 * bytes_in(a.type));
    const Index most_rows = std::clamp(elements_per_part / p, fewest_rows_per_part, exact_rows);
    if (a.rows <= most_rows) return gram_of(a);
    LongSum sum(p * (p + 3) / 2); // each column of the triangle, then that column's sum
    for (Index first = 0; first < a.rows; first += most_rows) {
        if (first > 0) Progress::reach(first, a.rows);
        const Gram part = gram_of(a.row_range(first, std::min(most_rows, a.rows - first)));
        sum.expect(terms_per_carry, 1);
        double* next = sum.partial();
        for (Index j = 0; j < p; ++j) {
            for (Index i = 0; i <= j; ++i) *next++ += part.products(i, j);
            *next++ += part.sums[j];
        }
    }
    Gram total{Matrix(p, p, 0.0), Buffer<double>(p, 0.0)};
    for (Index j = 0, next = 0; j < p; next += j + 2, ++j) {
        sum.add_to(total.products.column(j), next, j + 1);
        sum.add_to(&total.sums[j], next + j + 1, 1);
    }
    return total;
}

// Moves the sums of n rows from the origin 0 to the origin `shift`.
void move_origin(Gram& gram, const Buffer<double>& shift, double n) {
    for (Index j = 0; j < shift.size(); ++j) {
        const double moved = gram.sums[j] - n * shift[j];
        for (Index i = 0; i <= j; ++i)
            gram.products(i, j) -= gram.sums[i] * shift[j] + shift[i] * moved;
    }
    for (Index j = 0; j < shift.size(); ++j) gram.sums[j] -= n * shift[j];
}

// With m columns, r the row sums of G and t their total, m^2 G - m (r_i + r_j) + t is an integer.
void centre_rows(Matrix& g) {
    const Index m = g.columns();
    const auto exact = [&](Index i, Index j) { return Int128{static_cast<Index>(g(i, j))}; };
    Buffer<Int128> sums(m, 0);
    for (Index j = 0; j < m; ++j)
        for (Index i = 0; i <= j; ++i) {
            sums[i] += exact(i, j);
            if (i < j) sums[j] += exact(i, j);
        }
    Int128 total = 0;
    for (const Int128 sum : sums) total += sum;
    for (Index j = 0; j < m; ++j)
        for (Index i = 0; i <= j; ++i)
            g(i, j) = static_cast<double>((exact(i, j) * m - sums[i] - sums[j]) * m + total) /
                      static_cast<double>(m * m);
}

} // namespace

bool has_integer_gram(const View& a, const KernelSet& set) {
    return kernels_for(a.type, set) != nullptr;
}

double integer_gram_rate(const View& a, const KernelSet& set) {
    return set.gram_rate(kernels_for(a.type, set)->kernels);
}

Gram integer_gram(const Operand<double>& a, int threads, const KernelSet& set) {
    const Index p = a.columns();
    // The whole part of the shift is exact. The fraction is no larger than the data's spread.
    Buffer<double> whole(p), fraction(p);
    for (Index j = 0; j < p; ++j) {
        const double nearest = std::round(a.map.origin[j]);
        whole[j] = nearest - signing_shift(a.view.type);
        fraction[j] = (a.map.origin[j] - nearest) + a.map.offset[j];
    }
    Gram result = sum_over_exact_parts(a.view, [&](const View& part) {
        Gram gram = signed_gram(part, threads, set);
        move_origin(gram, whole, static_cast<double>(part.rows));
        return gram;
    });
    move_origin(result, fraction, static_cast<double>(a.rows()));
    for (Index j = 0; j < p; ++j) {
        result.sums[j] *= a.map.scale[j];
        for (Index i = 0; i <= j; ++i) result.products(i, j) *= a.map.scale[i] * a.map.scale[j];
    }
    return result;
}

Matrix row_centred_integer_gram(const View& a, int threads, const KernelSet& set) {
    const auto centred = [&](const View& part) {
        Gram gram = signed_gram(part, threads, set);
        centre_rows(gram.products);
        return gram;
    };
    return sum_over_exact_parts(a, centred).products;
}

} // namespace prinax
