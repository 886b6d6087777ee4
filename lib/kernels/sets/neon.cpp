#include "simd/neon.hpp"

#include "kernels/micro/table.hpp"

namespace prinax {

extern const KernelSet neon_set = micro::kernel_set<simd::Neon>("neon");

} // namespace prinax
