#include "simd/avx512_vnni.hpp"

#include "kernels/micro/bytes.hpp"

namespace prinax {

extern const ByteKernels avx512_vnni_set = micro::byte_kernels<simd::Avx512Vnni>();

} // namespace prinax
