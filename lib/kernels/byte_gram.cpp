#include "kernels/byte_gram.hpp"

#include <cmath>

namespace prinax {
namespace {

__extension__ using Int128 = __int128;

// A product is below 2^15 even with the bias, so this many rows keep every term below 2^53.
constexpr Index most_rows = Index{1} << 36;

double signing_shift(const View& a) { return a.type == Type::uint8 ? 128 : 0; }

// The Gram matrix of a - signing_shift(a), whose entries are exact integers.
Gram signed_gram(const View& a, int threads, const ByteKernels& bytes) {
    Gram result = gram<std::int32_t>({a}, threads, bytes.kernels);
    for (Index j = 0; j < a.columns; ++j)
        for (Index i = 0; i <= j; ++i) result.products(i, j) -= bytes.bias * result.sums[j];
    return result;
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

} // namespace

bool has_byte_gram(const View& a, const KernelSet& set) {
    return bytes_in(a.type) == 1 && set.bytes && a.rows <= most_rows;
}

Gram byte_gram(const Operand<double>& a, int threads, const KernelSet& set) {
    const Index p = a.columns();
    const auto n = static_cast<double>(a.rows());
    Gram result = signed_gram(a.view, threads, *set.bytes);

    // The whole part of the shift is exact. The fraction is no larger than the data's spread.
    Buffer<double> whole(p), fraction(p);
    for (Index j = 0; j < p; ++j) {
        const double nearest = std::round(a.map.origin[j]);
        whole[j] = nearest - signing_shift(a.view);
        fraction[j] = (a.map.origin[j] - nearest) + a.map.offset[j];
    }
    move_origin(result, whole, n);
    move_origin(result, fraction, n);
    for (Index j = 0; j < p; ++j) {
        result.sums[j] *= a.map.scale[j];
        for (Index i = 0; i <= j; ++i) result.products(i, j) *= a.map.scale[i] * a.map.scale[j];
    }
    return result;
}

// With m columns, r the row sums of G and t their total, m^2 G - m (r_i + r_j) + t is an integer.
Matrix row_centred_byte_gram(const View& a, int threads, const KernelSet& set) {
    const Index m = a.columns;
    Matrix g = signed_gram(a, threads, *set.bytes).products;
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
    return g;
}

} // namespace prinax
