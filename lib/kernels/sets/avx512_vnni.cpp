#include "simd/avx512_vnni.hpp"

#include "kernels/micro/bytes.hpp"
#include "kernels/micro/words.hpp"

namespace prinax {

extern const IntegerKernels avx512_bytes = micro::byte_kernels<simd::Avx512Bytes>();
extern const IntegerKernels avx512_words = micro::word_kernels<simd::Avx512Words>();

} // namespace prinax
