#include "simd/neon_dot.hpp"

#include "kernels/micro/bytes.hpp"

namespace prinax {

extern const IntegerKernels neon_bytes = micro::byte_kernels<simd::NeonDot>();

} // namespace prinax
