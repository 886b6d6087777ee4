# One launch runs all the tests of tests/group/ and of this folder, on 1 to 4 of its processes.

prinax_test_program(mpi_tests processes.cpp communicator_test.cpp cpp_test.cpp)
target_link_libraries(mpi_tests PRIVATE prinax_group_tests prinax_mpi_program)
prinax_mpi_test(mpi 4 mpi_tests --gtest_brief=1)

include(CheckSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES MPI::MPI_C)
check_symbol_exists(MPI_Session_init mpi.h PRINAX_MPI_HAS_SESSIONS)
if(PRINAX_MPI_HAS_SESSIONS)
  add_executable(mpi_session session.c)
  target_link_libraries(mpi_session PRIVATE prinax_mpi_program m)
  prinax_mpi_test(mpi.session 2 mpi_session)
endif()
