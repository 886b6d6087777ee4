# A project in one language alone, which builds EXAMPLE against each of the installed LIBRARIES.
cmake_minimum_required(VERSION 3.22)
project(package_user LANGUAGES ${LANGUAGE})

find_package(prinax ${VERSION} EXACT REQUIRED)
set(CMAKE_CXX_STANDARD 20)
foreach(library IN LISTS LIBRARIES)
  add_executable(iris_${library} ${EXAMPLE})
  target_link_libraries(iris_${library} PRIVATE prinax::${library})
endforeach()
