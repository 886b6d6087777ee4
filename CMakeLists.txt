cmake_minimum_required(VERSION 3.21)
project(prinax VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "Exact, fast principal component analysis")

option(PRINAX_BUILD_TESTS "Build the tests (needs GoogleTest)" OFF)
option(PRINAX_BUILD_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(PRINAX_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(PRINAX_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-Wall$<SEMICOLON>-Wextra$<SEMICOLON>-Wpedantic>)
if(PRINAX_WERROR)
  add_compile_options(-Werror)
endif()

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(LAPACK REQUIRED)
find_library(PRINAX_LAPACKE_LIBRARY lapacke REQUIRED)
add_library(prinax_lapack INTERFACE)
target_link_libraries(prinax_lapack INTERFACE ${PRINAX_LAPACKE_LIBRARY} LAPACK::LAPACK)

add_subdirectory(lib)
