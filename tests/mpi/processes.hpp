#pragma once

#include <prinax_mpi.h>

#include "group/ranks.hpp"

namespace tests {

int world_rank();

// The calls of libprinax_mpi on this communicator.
Rank rank_in(MPI_Comm comm, int number);

} // namespace tests
