// Whether the LAPACK that the dynamic linker bound is one that we can call.
#pragma once

namespace prinax {

// Throws Fault::environment if its integers are not as wide as the ones we were built for.
void require_usable_lapack();

} // namespace prinax
