# What every test program needs, whether or not it calls the C API.

add_subdirectory(../../reference reference)

add_library(prinax_test_data STATIC array.cpp random.cpp data.cpp main.cpp)
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH tests)
target_include_directories(prinax_test_data PUBLIC ${tests})
target_link_libraries(prinax_test_data PUBLIC prinax_reference GTest::gtest)

# prinax_test_program(NAME SOURCES...) builds a test program. Tests spend their time in the library
# and in the support, so their own code is left unoptimised, which compiles several times faster.
function(prinax_test_program name)
  add_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE prinax_test_data)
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
