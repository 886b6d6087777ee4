#include "simd/avx2.hpp"

#include "kernels/micro/bytes.hpp"
#include "kernels/micro/table.hpp"
#include "kernels/micro/words.hpp"
#include "simd/avx2_words.hpp"

namespace prinax {

extern const KernelSet avx2_set = micro::kernel_set<simd::Avx2>("avx2");
extern const IntegerSet avx2_integer_set{"avx2", micro::byte_kernels<simd::Avx2Words>(),
                                         micro::word_kernels<simd::Avx2Words>()};

} // namespace prinax
