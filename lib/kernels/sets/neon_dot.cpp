#include "simd/neon_dot.hpp"

#include "kernels/micro/bytes.hpp"

namespace prinax {

extern const ByteKernels neon_dot_set = micro::byte_kernels<simd::NeonDot>();

} // namespace prinax
