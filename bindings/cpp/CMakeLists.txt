find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(GTest REQUIRED)

add_library(prinax_cpp_test_objects OBJECT
  batch_test.cpp callbacks_test.cpp layouts_test.cpp model_test.cpp narrow_test.cpp sparse_test.cpp
  statistics_test.cpp stream_test.cpp)
# The code under test is thin, and optimising Eigen would take most of the build's time.
target_compile_options(prinax_cpp_test_objects PRIVATE -O0)
target_precompile_headers(prinax_cpp_test_objects PRIVATE cases.hpp)
target_compile_features(prinax_cpp_test_objects PRIVATE cxx_std_20)
target_include_directories(prinax_cpp_test_objects PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(prinax_cpp_test_objects PUBLIC Eigen3::Eigen GTest::gtest_main)

# With the static library, the header's names meet the library's own.
foreach(library prinax static)
  add_executable(cpp_test_${library})
  target_link_libraries(cpp_test_${library} PRIVATE prinax_cpp_test_objects prinax::${library})
  add_test(NAME cpp.${library} COMMAND cpp_test_${library})
endforeach()
