# Installs the libraries, the headers, a CMake package and a pkg-config file. None of them names
# the prefix, so the installed tree can be moved.

install(TARGETS prinax prinax_static EXPORT prinax-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE PATTERN prinax_mpi.* EXCLUDE)

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/prinax)
install(EXPORT prinax-targets NAMESPACE prinax:: FILE prinaxConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(prinaxConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/prinaxConfigVersion.cmake DESTINATION ${package_dir})

# Spells CMake's link items as linker flags. An archive keeps its path: -l would prefer a .so.
function(prinax_linker_flags result)
  set(flags "")
  foreach(item IN LISTS ARGN)
    if(item MATCHES "^(.+)/lib([^/]+)\\.(so|dylib)$")
      list(APPEND flags -L${CMAKE_MATCH_1} -l${CMAKE_MATCH_2})
    elseif(item MATCHES "^[-/]")
      list(APPEND flags ${item})
    else()
      list(APPEND flags -l${item})
    endif()
  endforeach()
  list(JOIN flags " " flags)
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

get_target_property(static_dependencies prinax_static LINK_LIBRARIES)
prinax_linker_flags(pc_private_libs ${static_dependencies})
file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_prefix ${pc_prefix})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/prinax.pc.in prinax.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/prinax.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
