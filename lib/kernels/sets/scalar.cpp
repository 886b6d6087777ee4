#include "simd/scalar.hpp"

#include "kernels/micro/table.hpp"

namespace prinax {

extern const KernelSet scalar_set = micro::kernel_set<simd::Scalar>("scalar");

} // namespace prinax
