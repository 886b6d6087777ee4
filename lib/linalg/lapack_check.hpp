// Whether the LAPACK that the dynamic linker bound is one that we can call.
#pragma once

namespace prinax {

// Throws Fault::environment if its integers are not as wide as the ones we were built for.
void require_usable_lapack();

// OpenBLAS's description of itself, or else the path of the library that has dsyevr.
const char* describe_blas();

} // namespace prinax
