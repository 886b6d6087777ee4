#include "simd/neon_dot.hpp"

#include "kernels/micro/bytes.hpp"

namespace prinax {

extern const IntegerSet neon_dot_set{"neon_dot", micro::byte_kernels<simd::NeonDot>(), {}};

} // namespace prinax
