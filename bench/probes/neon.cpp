#include "simd/neon.hpp"

#include "probes/loops.hpp"

const bench::Probes bench::neon_probes = probes_for<prinax::simd::Neon>();
