# A project with no build type, which builds prinax as a part of itself.
cmake_minimum_required(VERSION 3.22)
project(subproject_user LANGUAGES C CXX)
enable_testing()

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(prinax GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(prinax)
else()
  # The folders that FetchContent used, so that nothing is compiled twice.
  set(fetched ${CMAKE_BINARY_DIR}/_deps)
  add_subdirectory(${fetched}/prinax-src ${fetched}/prinax-build)
endif()

foreach(library prinax static)
  add_executable(iris_${library} ${EXAMPLE})
  target_link_libraries(iris_${library} PRIVATE prinax::${library})
endforeach()
