# The library's objects, compiled once for the shared library, the static one and the tests.

include(${CMAKE_CURRENT_LIST_DIR}/kernels/sources.cmake)

file(GLOB sources CONFIGURE_DEPENDS linalg/*.cpp pca/*.cpp stats/*.cpp io/*.cpp capi/*.cpp)
add_library(prinax_objects OBJECT ${sources})
prinax_add_kernels(prinax_objects)
target_include_directories(prinax_objects PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(prinax_objects PUBLIC prinax_lapack)

add_library(prinax SHARED)
add_library(prinax::prinax ALIAS prinax)
target_link_libraries(prinax PRIVATE prinax_objects)
target_include_directories(prinax PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

add_library(prinax_static STATIC $<TARGET_OBJECTS:prinax_objects>)
add_library(prinax::static ALIAS prinax_static)
set_target_properties(prinax_static PROPERTIES OUTPUT_NAME prinax)
target_link_libraries(prinax_static PRIVATE prinax_lapack OpenMP::OpenMP_CXX)
target_include_directories(prinax_static PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
