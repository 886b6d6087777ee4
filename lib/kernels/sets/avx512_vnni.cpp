#include "simd/avx512_vnni.hpp"

#include "kernels/micro/bytes.hpp"
#include "kernels/micro/words.hpp"

namespace prinax {

extern const IntegerSet avx512_vnni_set{"avx512_vnni", micro::byte_kernels<simd::Avx512Bytes>(),
                                        micro::word_kernels<simd::Avx512Words>()};

} // namespace prinax
