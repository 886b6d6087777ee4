# What every test program needs, whether or not it calls the C API.

add_subdirectory(../../reference reference)

add_library(prinax_test_data STATIC array.cpp random.cpp data.cpp)
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH tests)
target_include_directories(prinax_test_data PUBLIC ${tests})
target_link_libraries(prinax_test_data PUBLIC prinax_reference GTest::gtest)

# Tests spend their time in the library and in the support, so their own code is left unoptimised,
# which compiles several times faster. Parsing these headers once halves what is left.
add_library(prinax_test_main STATIC main.cpp)
target_compile_options(prinax_test_main PRIVATE -O0)
target_link_libraries(prinax_test_main PRIVATE prinax_test_data OpenMP::OpenMP_CXX)
target_precompile_headers(prinax_test_main PRIVATE <gtest/gtest.h> <algorithm> <cmath>
  <filesystem> <fstream> <functional> <numeric> <optional> <random> <span> <thread>)

# prinax_test_code(TARGET) compiles a target in that way. A precompiled header needs the same flags.
function(prinax_test_code target)
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE prinax_test_data OpenMP::OpenMP_CXX)
  target_precompile_headers(${target} REUSE_FROM prinax_test_main)
endfunction()

# prinax_test_program(NAME SOURCES...) builds a test program.
function(prinax_test_program name)
  add_executable(${name} ${ARGN})
  prinax_test_code(${name})
  target_link_libraries(${name} PRIVATE prinax_test_main)
endfunction()

# prinax_test(NAME PROGRAM FILTER) runs the tests that match the filter.
function(prinax_test name program filter)
  add_test(NAME ${name} COMMAND ${program} --gtest_filter=${filter} --gtest_brief=1)
  # Tests run side by side and with more threads than cores, where spinning only wastes time.
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()

# prinax_test_each_set(NAME PROGRAM FILTER) does so once for each of the architecture's kernel sets.
function(prinax_test_each_set name program filter)
  set(sets scalar)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    list(APPEND sets avx2 avx512)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    list(APPEND sets neon)
  endif()
  foreach(set IN LISTS sets)
    prinax_test(${name}.${set} ${program} ${filter})
    set_property(TEST ${name}.${set} APPEND PROPERTY ENVIRONMENT PRINAX_ISA=${set})
  endforeach()
endfunction()

# prinax_test_portably(NAME PROGRAM FILTER) does so on kernels/portable_set.cpp, which PROGRAM links.
function(prinax_test_portably name program filter)
  prinax_test(${name}.portable ${program} ${filter})
  set_property(TEST ${name}.portable APPEND PROPERTY ENVIRONMENT PRINAX_ISA=scalar)
endfunction()
