# Puts the product under ASan and UBSan, and with it the tests of its C++ header. The other tests
# and the reference compile as in any build: ccache then has them already, and they run at full speed.

add_link_options(-fsanitize=address,undefined)

function(prinax_sanitize_the_product)
  foreach(target prinax_objects prinax_readers prinax_command prinax_cpp_test_objects)
    if(TARGET ${target})
      # Instrumented code draws false warnings from GCC.
      target_compile_options(${target} BEFORE PRIVATE
        -O1 -g1 -UNDEBUG -w -fsanitize=address,undefined -fno-sanitize-recover=all)
    endif()
  endforeach()
  # Watching scopes would keep every tile's registers in memory, which is slow to compile and to
  # run. The stage sanitize_everything does watch them.
  file(GLOB sets ${PROJECT_SOURCE_DIR}/lib/kernels/sets/*.cpp)
  set_property(SOURCE ${sets} TARGET_DIRECTORY prinax_objects
    APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-address-use-after-scope)
endfunction()
cmake_language(DEFER CALL prinax_sanitize_the_product)
