# A project of its own, which ./run builds against an installed prinax.
cmake_minimum_required(VERSION 3.22)
project(prinax_binding_times LANGUAGES C CXX Fortran)
find_package(prinax REQUIRED)

set(CMAKE_CXX_STANDARD 20)
foreach(program time_fit time_calls)
  foreach(extension c cpp f90)
    add_executable(${program}_${extension} ${program}.${extension})
    target_link_libraries(${program}_${extension} PRIVATE prinax::prinax)
  endforeach()
  target_link_libraries(${program}_f90 PRIVATE prinax::fortran)
endforeach()
