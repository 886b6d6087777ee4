# The kernels' tests. This folder is also a project of its own, which needs no LAPACK and builds
# GoogleTest from source, so that it can be cross-compiled and run under an emulator.
cmake_minimum_required(VERSION 3.21)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(prinax_kernel_tests LANGUAGES C CXX)
  enable_testing()
  set(PRINAX_USE_OPENMP ON)
  include(../../cmake/openmp.cmake)

  set(PRINAX_GOOGLETEST_SOURCE /usr/src/googletest CACHE PATH "GoogleTest's source")
  set(BUILD_GMOCK OFF CACHE BOOL "")
  add_subdirectory(${PRINAX_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL)
  target_compile_options(gtest PRIVATE -O0)

  add_compile_options(-Wall -Wextra -Wpedantic $<$<BOOL:${PRINAX_WERROR}>:-Werror>)
  add_subdirectory(../support support)
  include(../../lib/kernels/sources.cmake)
  add_library(prinax_objects OBJECT)
  prinax_add_kernels(prinax_objects)
endif()

add_library(prinax_test_operands STATIC operands.cpp)
target_link_libraries(prinax_test_operands PUBLIC prinax_test_data)
target_include_directories(prinax_test_operands PRIVATE ../../lib)

add_library(kernel_test_objects OBJECT
  copy_test.cpp deflation_test.cpp gaps_test.cpp gram_test.cpp integer_gram_test.cpp
  kernel_set_test.cpp multiply_test.cpp projection_test.cpp schedule_test.cpp sparse_test.cpp
  survey_test.cpp symmetric_multiplier_test.cpp)
prinax_test_code(kernel_test_objects)
target_include_directories(kernel_test_objects PRIVATE ../../lib)
target_link_libraries(kernel_test_objects PUBLIC prinax_test_operands)

prinax_test_program(kernel_tests)
target_link_libraries(kernel_tests PRIVATE kernel_test_objects prinax_objects)

# Most drivers are handed each set in turn. These take the set in use.
set(on_active_set "Copy.*:Projection.*:KernelSets.*:Sparse*")
prinax_test(kernels kernel_tests "-${on_active_set}")
prinax_test_each_set(kernels kernel_tests ${on_active_set})

# The library with AVX-512's shapes in place of the scalar set.
add_library(prinax_portable STATIC portable_set.cpp
  "$<FILTER:$<TARGET_OBJECTS:prinax_objects>,EXCLUDE,/sets/scalar>")
target_compile_options(prinax_portable PRIVATE -O1 -ffp-contract=off -Wno-psabi)
target_compile_features(prinax_portable PRIVATE cxx_std_20)
target_include_directories(prinax_portable PRIVATE ../../lib)
target_link_libraries(prinax_portable PUBLIC OpenMP::OpenMP_CXX $<TARGET_NAME_IF_EXISTS:prinax_lapack>)

prinax_test_program(portable_kernel_tests)
target_link_libraries(portable_kernel_tests PRIVATE kernel_test_objects prinax_portable)
prinax_test_portably(kernels portable_kernel_tests "*")
