// Exact Gram matrices of 8- and 16-bit data, on the CPU's integer dot products.
#pragma once

#include "kernels/gram.hpp"

namespace prinax {

// Whether the kernel set has dot products for the data's type.
bool has_integer_gram(const View& a, const KernelSet& set = active_kernel_set());

// About how many times faster than in float64 the Gram matrix of such data is summed.
double integer_gram_rate(const View& a, const KernelSet& set = active_kernel_set());

// As gram(). The sums are exact about the integers nearest the map's origins, so the result is as
// accurate as centring first.
Gram integer_gram(const Operand<double>& a, int threads,
                  const KernelSet& set = active_kernel_set());

// The upper triangle of A'A after each row of A is centred on its own mean, correctly rounded but
// for a division.
Matrix row_centred_integer_gram(const View& a, int threads,
                                const KernelSet& set = active_kernel_set());

} // namespace prinax
