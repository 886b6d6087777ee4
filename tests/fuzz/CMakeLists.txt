# libFuzzer's targets. tests/fuzz/run builds them, and all that they link, with Clang and ASan.

find_package(ZLIB REQUIRED)

# Coverage is that of the code that reads bytes. Tracing the kernels' loops would only slow it.
set(traced -fsanitize=fuzzer-no-link)
target_compile_options(prinax_readers PRIVATE ${traced})
file(GLOB loader ../../lib/io/*.cpp ../../lib/stream/*.cpp ../../lib/model/model.cpp)
set_source_files_properties(${loader} TARGET_DIRECTORY prinax_objects
  PROPERTIES COMPILE_OPTIONS ${traced})

foreach(format IN ITEMS text npy matrix_market)
  add_executable(fuzz_${format} reader.cpp)
  target_compile_definitions(fuzz_${format} PRIVATE PRINAX_FUZZED_FORMAT="${format}")
  target_link_libraries(fuzz_${format} PRIVATE prinax_readers)
  target_link_options(fuzz_${format} PRIVATE LINKER:--wrap=mmap,--wrap=munmap)
endforeach()

add_executable(fuzz_saved saved.cpp)
target_link_libraries(fuzz_saved PRIVATE prinax::prinax ZLIB::ZLIB)

add_custom_target(fuzzers)
foreach(target IN ITEMS fuzz_text fuzz_npy fuzz_matrix_market fuzz_saved)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${target})
endforeach()
