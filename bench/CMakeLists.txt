find_package(benchmark REQUIRED)

add_executable(prinax_bench
  covariance.cpp diagnostics.cpp fit.cpp machine.cpp main.cpp one_row.cpp summary.cpp tiny_fits.cpp
  long_stream.cpp readers.cpp streams.cpp weights.cpp
  probes/scalar.cpp)

# The probes borrow the library's SIMD primitives, and the flags of its kernel sets.
foreach(set IN ITEMS avx2 avx512 neon)
  set(kernels ${PROJECT_SOURCE_DIR}/lib/kernels/sets/${set}.cpp)
  get_target_property(library_sources prinax_objects SOURCES)
  if(kernels IN_LIST library_sources)
    get_source_file_property(flags ${kernels} TARGET_DIRECTORY prinax_objects COMPILE_OPTIONS)
    target_sources(prinax_bench PRIVATE probes/${set}.cpp)
    if(flags)
      set_source_files_properties(probes/${set}.cpp PROPERTIES COMPILE_OPTIONS "${flags}")
    endif()
  endif()
endforeach()

target_compile_features(prinax_bench PRIVATE cxx_std_20)
target_include_directories(prinax_bench PRIVATE . ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(prinax_bench PRIVATE
  prinax::prinax prinax_lapack benchmark::benchmark OpenMP::OpenMP_CXX)

# The loops that race prinax_fit_batch, built for this CPU as their authors would build them.
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
add_library(batch_peers MODULE batch_peers.cpp)
target_compile_features(batch_peers PRIVATE cxx_std_20)
target_compile_options(batch_peers PRIVATE -march=native $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_include_directories(batch_peers PRIVATE . ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(batch_peers PRIVATE
  prinax::prinax prinax_lapack benchmark::benchmark Eigen3::Eigen OpenMP::OpenMP_CXX)

# This one stands between the library's objects and their threads.
set(run_tasks _ZN6prinax9run_tasksEliiNS_11FunctionRefIFvliEEE)
set(with_team _ZN6prinax9with_teamEiNS_11FunctionRefIFvvEEE)
add_executable(prinax_scaling scaling.cpp)
target_compile_definitions(prinax_scaling PRIVATE RUN_TASKS="${run_tasks}" WITH_TEAM="${with_team}")
target_link_options(prinax_scaling PRIVATE LINKER:--wrap=${run_tasks},--wrap=${with_team})
target_link_libraries(prinax_scaling PRIVATE prinax_objects benchmark::benchmark)

if(TARGET prinax::mpi)
  add_subdirectory(mpi)
endif()
