// Makes LAPACK fail. The linker sends the library's calls of LAPACKE_*_work to faults.cpp.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace tests {

// The last three are the ways of being wrong that dsyevr has with INFO = 0.
enum class Failure : std::uint8_t { positive_info, too_few_pairs, repeated_vector, nan_vector };

using Routines = std::vector<std::string>;
using Failures = std::map<std::string, Failure>;

// From now on these routines fail, after overwriting their input as the real ones do. Naming
// "diagonalise" makes our own solver fail.
void inject(Failures failures);

// From now on the drivers fail at once, without a look at their arrays.
void decline_everything();

// The routines called since, workspace queries aside.
const Routines& routines_called();

// The largest omp_get_max_threads() that they saw.
int most_threads_offered();

} // namespace tests
