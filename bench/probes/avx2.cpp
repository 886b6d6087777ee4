#include "simd/avx2.hpp"

#include "probes/loops.hpp"

const bench::Probes bench::avx2_probes = probes_for<prinax::simd::Avx2>();
