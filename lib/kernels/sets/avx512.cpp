#include "simd/avx512.hpp"

#include "kernels/micro/table.hpp"

namespace prinax {

extern const KernelSet avx512_set = micro::kernel_set<simd::Avx512>("avx512");

} // namespace prinax
