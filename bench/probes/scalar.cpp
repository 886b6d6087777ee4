#include "simd/scalar.hpp"

#include "probes/loops.hpp"

const bench::Probes bench::scalar_probes = probes_for<prinax::simd::Scalar>();
