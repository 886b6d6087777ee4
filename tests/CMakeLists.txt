# The tests of lib/, in folders that mirror it. All but kernels/ and linalg/ call only the C API.

find_package(GTest REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_subdirectory(support)
add_subdirectory(kernels)

# The program that links this chooses how it gets the library.
add_library(prinax_test_api STATIC
  support/api.cpp support/contract.cpp support/search.cpp support/sparse.cpp)
target_include_directories(prinax_test_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(prinax_test_api PUBLIC prinax_test_data)

file(GLOB sources CONFIGURE_DEPENDS reference/*.cpp pca/*.cpp stats/*.cpp io/*.cpp capi/*.cpp)
prinax_test_program(api_tests ${sources})
target_link_libraries(api_tests PRIVATE prinax_test_api prinax::prinax OpenMP::OpenMP_CXX)
prinax_test_each_set(contract api_tests "Contract*")
prinax_test(contract.paired api_tests "Contract*")
set_property(TEST contract.paired APPEND PROPERTY ENVIRONMENT PRINAX_ISA=avx512 PRINAX_PAIRED=1)
prinax_test_each_set(api api_tests "-Contract*")

# This program replaces ::operator new.
prinax_test_program(memory_tests base/heap.cpp base/memory_test.cpp)
target_link_libraries(memory_tests PRIVATE prinax_test_api prinax::prinax)
prinax_test(memory memory_tests "*")

# This one stands between the library's objects and LAPACK.
prinax_test_program(lapack_tests linalg/eigen_test.cpp linalg/faults.cpp linalg/fallback_test.cpp)
target_link_libraries(lapack_tests PRIVATE prinax_test_api prinax_objects)
foreach(routine dsterf dstebz dstein dstedc dsyevr dsyevd dsyev dgesdd dgesvd)
  target_link_options(lapack_tests PRIVATE LINKER:--wrap=LAPACKE_${routine}_work)
endforeach()
set(on_each_set "SymmetricEigen.*SmallOrder:SymmetricEigen.*Threads")
prinax_test(lapack lapack_tests "-${on_each_set}")
prinax_test_each_set(eigen lapack_tests ${on_each_set})

# This one replaces prinax::krylov_budget, to take the route on data small enough for the reference.
prinax_test_program(krylov_tests pca/krylov/budget.cpp pca/krylov/krylov_test.cpp)
target_link_libraries(krylov_tests PRIVATE prinax_test_api prinax_objects)
target_link_options(krylov_tests PRIVATE
  LINKER:--wrap=_ZN6prinax13krylov_budgetERKNS_6SourceENS_4SideEl)
prinax_test(krylov krylov_tests "-KrylovOnEachSet.*")
prinax_test_each_set(krylov krylov_tests "KrylovOnEachSet.*")

add_subdirectory(../examples/c-api c-api)
