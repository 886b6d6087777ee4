# The tests of the command, which run it as a user does, on files that they write.

find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
file(GLOB modules CONFIGURE_DEPENDS test_*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  string(REPLACE test_ cli. name ${name})
  add_test(NAME ${name} COMMAND ${PYTEST} -q -p no:cacheprovider -c /dev/null
    --rootdir ${CMAKE_CURRENT_SOURCE_DIR} ${module})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "PRINAX_COMMAND=$<TARGET_FILE:prinax_command>;PYTHONDONTWRITEBYTECODE=1;OMP_WAIT_POLICY=passive")
endforeach()
