# A program calls MPI itself, so it names its own MPI, and the installed targets need not find one.

add_library(prinax_mpi SHARED communicator.c)
add_library(prinax::mpi ALIAS prinax_mpi)
target_link_libraries(prinax_mpi PUBLIC prinax::prinax PRIVATE MPI::MPI_C)
set_target_properties(prinax_mpi PROPERTIES EXPORT_NAME mpi
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)

add_library(prinax_mpi_static STATIC communicator.c)
add_library(prinax::mpi_static ALIAS prinax_mpi_static)
target_link_libraries(prinax_mpi_static PUBLIC prinax::static PRIVATE $<BUILD_INTERFACE:MPI::MPI_C>)
set_target_properties(prinax_mpi_static PROPERTIES EXPORT_NAME mpi_static OUTPUT_NAME prinax_mpi
  POSITION_INDEPENDENT_CODE ON)

install(TARGETS prinax_mpi prinax_mpi_static EXPORT prinax-targets)
install(FILES ../../include/prinax_mpi.h ../../include/prinax_mpi.hpp TYPE INCLUDE)
configure_file(prinax-mpi.pc.in prinax-mpi.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/prinax-mpi.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
