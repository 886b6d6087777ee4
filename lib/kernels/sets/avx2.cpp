#include "simd/avx2.hpp"

#include "kernels/micro/table.hpp"

namespace prinax {

extern const KernelSet avx2_set = micro::kernel_set<simd::Avx2>("avx2");

} // namespace prinax
