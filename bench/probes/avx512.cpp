#include "simd/avx512.hpp"

#include "probes/loops.hpp"

const bench::Probes bench::avx512_probes = probes_for<prinax::simd::Avx512>();
