# The tests of lib/, in folders that mirror it. All but kernels/ and linalg/ call only the C API.

find_package(GTest REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_subdirectory(support)
add_subdirectory(kernels)

# The program that links this chooses how it gets the library.
add_library(prinax_test_api STATIC
  support/api.cpp support/calls.cpp support/contract.cpp support/pages.cpp support/reader.cpp
  support/search.cpp support/sources.cpp support/sparse.cpp support/stream.cpp support/structured.cpp)
target_include_directories(prinax_test_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(prinax_test_api PUBLIC prinax_test_data)
target_compile_options(prinax_test_api PRIVATE -O1)
target_precompile_headers(prinax_test_api PRIVATE <gtest/gtest.h> <algorithm> <cmath> <functional>
  <span>)

add_library(prinax_test_doubles STATIC support/doubles.cpp)
target_include_directories(prinax_test_doubles PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(prinax_test_doubles PUBLIC prinax_test_api PRIVATE prinax_lapack)

file(GLOB sources CONFIGURE_DEPENDS
  reference/*.cpp source/*.cpp model/*.cpp pca/*.cpp stream/*.cpp stats/*.cpp io/*.cpp capi/*.cpp
  batch/*.cpp)
add_library(api_test_objects OBJECT ${sources})
prinax_test_code(api_test_objects)
target_link_libraries(api_test_objects PUBLIC prinax_test_doubles)
prinax_test_program(api_tests)
target_link_libraries(api_tests PRIVATE api_test_objects prinax_test_api prinax::prinax)
set_source_files_properties(io/released_test.cpp PROPERTIES
  COMPILE_DEFINITIONS PRINAX_RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/io/released")
prinax_test_each_set(contract api_tests "Contract*")
prinax_test_each_set(large api_tests "LargeSearch.*")
prinax_test(contract.paired api_tests "Contract*")
prinax_test(large.paired api_tests "LargeSearch.*")
set_property(TEST contract.paired large.paired APPEND PROPERTY ENVIRONMENT
  PRINAX_ISA=avx512 PRINAX_PAIRED=1)
set(long_pass Progress.ReportsWithinALongPass)
prinax_test_each_set(api api_tests "-Contract*:LargeSearch.*:${long_pass}")
prinax_test(limits.long_pass api_tests ${long_pass})

prinax_test_program(portable_api_tests)
target_link_libraries(portable_api_tests PRIVATE api_test_objects prinax_portable)
prinax_test_portably(contract portable_api_tests "Contract*")
prinax_test_portably(large portable_api_tests "LargeSearch.*")

# The loops over threads need none of the rest, so a sanitizer can be tried on them in seconds.
prinax_test_program(parallel_tests base/backoff_test.cpp base/parallel_test.cpp
  ../lib/base/parallel.cpp ../lib/base/system.cpp)
target_link_libraries(parallel_tests PRIVATE ${CMAKE_DL_LIBS} ${prinax_system_libraries})
target_include_directories(parallel_tests PRIVATE ${PROJECT_SOURCE_DIR}/lib)
prinax_test(parallel parallel_tests "*")

# The library in other people's programs. hosts/run repeats these on other builds.
prinax_test_program(host_tests hosts/calls_test.cpp hosts/guest_test.cpp
  $<$<BOOL:${UNIX}>:hosts/fork_test.cpp>)
target_compile_definitions(host_tests PRIVATE PRINAX_HEADER="${PROJECT_SOURCE_DIR}/include/prinax.h")
target_link_libraries(host_tests PRIVATE prinax_test_api prinax::prinax ${CMAKE_DL_LIBS})
prinax_test(hosts.guest host_tests "*")

# As in conda's Python with scikit-learn: LLVM's runtime stands in for libgomp, and ignores forks.
find_library(LLVM_OPENMP libomp.so.5)
if(LLVM_OPENMP)
  prinax_test(hosts.libomp host_tests "Fork.*")
  set_property(TEST hosts.libomp APPEND PROPERTY ENVIRONMENT
    LD_PRELOAD=${LLVM_OPENMP} PRINAX_EXPECTED_OPENMP=${LLVM_OPENMP} KMP_INIT_AT_FORK=FALSE)
endif()

if(prinax_builds_shared AND UNIX)
  add_executable(reload hosts/reload.c)
  target_include_directories(reload PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(reload PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(reload prinax)
  add_test(NAME hosts.reload COMMAND reload $<TARGET_FILE:prinax>)
  set_tests_properties(hosts.reload PROPERTIES ENVIRONMENT OMP_NUM_THREADS=3)
endif()

prinax_test_program(limit_tests limits/size_test.cpp)
target_link_libraries(limit_tests PRIVATE prinax_test_api prinax_objects)
prinax_test(limits.size limit_tests "Size.*")

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_sources(limit_tests PRIVATE limits/control_group_test.cpp limits/memory_cap_test.cpp)
  prinax_test(control_group limit_tests "ControlGroup.*")
  prinax_test(limits.memory_cap limit_tests "MemoryCap.*")

  # This program replaces ::operator new.
  prinax_test_program(memory_tests base/heap.cpp base/memory_test.cpp base/out_of_memory_test.cpp)
  target_link_libraries(memory_tests PRIVATE prinax_test_api prinax::prinax)
  prinax_test(memory.use memory_tests "Memory.*")
  prinax_test(memory.failing memory_tests "-Memory.*")
endif()

# The linker's names for what the next two programs wrap: see support/wrap.hpp.
set(index $<IF:$<PLATFORM_ID:Windows>,x,l>)
set(lapacke LAPACKE)
if(prinax_lapack_libraries MATCHES scipy_openblas)
  set(lapacke scipy_LAPACKE)
endif()

# This one stands between the library's objects and LAPACK.
prinax_test_program(lapack_tests linalg/dependence_test.cpp linalg/eigen_test.cpp
  linalg/factor_test.cpp linalg/fallback_test.cpp linalg/faults.cpp linalg/workspace_limit_test.cpp)
target_link_libraries(lapack_tests PRIVATE prinax_test_api prinax_objects)
foreach(routine dsyevr dsyevd dsyev dgesdd)
  target_link_options(lapack_tests PRIVATE LINKER:--wrap=${lapacke}_${routine}_work)
endforeach()
target_link_options(lapack_tests PRIVATE LINKER:--wrap=_ZN6prinax11diagonaliseE${index}PdS0_S0_${index})
set(on_each_set "SymmetricEigen.*:Factors.*")
prinax_test(lapack lapack_tests "-${on_each_set}:WorkspaceLimit.*")
prinax_test(limits.lapack lapack_tests "WorkspaceLimit.*")
prinax_test_each_set(eigen lapack_tests ${on_each_set})
foreach(setting THREAD_LIMIT=1 DYNAMIC=true MAX_ACTIVE_LEVELS=0 NUM_THREADS=96)
  string(REGEX REPLACE "=.*" "" name lapack.${setting})
  string(TOLOWER ${name} name)
  prinax_test(${name} lapack_tests "LapackOption.KeepsTo*")
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT OMP_NUM_THREADS=4 OMP_${setting})
endforeach()

# This one replaces prinax::krylov_budget, to take the route on data small enough for the reference.
prinax_test_program(krylov_tests pca/krylov/budget.cpp pca/krylov/krylov_test.cpp)
target_link_libraries(krylov_tests PRIVATE prinax_test_api prinax_objects)
target_link_options(krylov_tests PRIVATE
  LINKER:--wrap=_ZN6prinax13krylov_budgetERKNS_6SourceENS_4SideE${index})
prinax_test(krylov krylov_tests "-KrylovOnEachSet.*")
prinax_test_each_set(krylov krylov_tests "KrylovOnEachSet.*")

add_subdirectory(../examples/c-api c-api)

add_subdirectory(group)
if(TARGET prinax::mpi)
  add_subdirectory(mpi)
endif()
