# The tests of lib/, in folders that mirror it. All but kernels/ and linalg/ use only the C API.

find_package(GTest REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_subdirectory(support)
add_subdirectory(kernels)

# The program that links this chooses how it gets the library.
add_library(prinax_test_api STATIC support/api.cpp support/contract.cpp)
target_include_directories(prinax_test_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(prinax_test_api PUBLIC prinax_test_data)

file(GLOB sources CONFIGURE_DEPENDS reference/*.cpp pca/*.cpp stats/*.cpp io/*.cpp capi/*.cpp)
prinax_test_program(api_tests ${sources})
target_link_libraries(api_tests PRIVATE prinax_test_api prinax::prinax OpenMP::OpenMP_CXX)
prinax_test_each_set(contract api_tests "Contract*")
prinax_test_each_set(api api_tests "-Contract*")

# This program replaces ::operator new.
prinax_test_program(memory_tests base/heap.cpp base/memory_test.cpp)
target_link_libraries(memory_tests PRIVATE prinax_test_api prinax::prinax)
prinax_test(memory memory_tests "*")

# This one stands between the library's objects and LAPACK.
prinax_test_program(lapack_tests linalg/faults.cpp linalg/fallback_test.cpp)
target_link_libraries(lapack_tests PRIVATE prinax_test_api prinax_objects)
foreach(routine dsyevr dsyevd dsyev dgesdd dgesvd)
  target_link_options(lapack_tests PRIVATE LINKER:--wrap=LAPACKE_${routine}_work)
endforeach()
prinax_test(lapack lapack_tests "*")

add_subdirectory(../examples/c-api c-api)
