# The tests' oracle. Include its headers as "reference/NAME.hpp".
add_library(prinax_reference STATIC matrix.cpp svd.cpp singular_values.cpp pca.cpp)
target_compile_features(prinax_reference PUBLIC cxx_std_20)
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH root)
target_include_directories(prinax_reference PUBLIC ${root})
