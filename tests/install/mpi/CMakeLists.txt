# An MPI project in one language alone, which builds EXAMPLE against the installed LIBRARY.
cmake_minimum_required(VERSION 3.22)
project(mpi_user LANGUAGES ${LANGUAGE})

find_package(MPI REQUIRED)
find_package(prinax REQUIRED)
set(CMAKE_CXX_STANDARD 20)
add_executable(wave ${EXAMPLE})
target_link_libraries(wave PRIVATE prinax::${LIBRARY} MPI::MPI_${LANGUAGE} m)
