#include "simd/avx_vnni.hpp"

#include "kernels/micro/bytes.hpp"
#include "kernels/micro/words.hpp"

namespace prinax {

extern const IntegerSet avx_vnni_set{"avx_vnni", micro::byte_kernels<simd::AvxVnniBytes>(),
                                     micro::word_kernels<simd::AvxVnniWords>()};

} // namespace prinax
