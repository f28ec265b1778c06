# Install rules, the CMake and pkg-config packages, and the archive. All of them can be moved after
# installing: no file names the prefix.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/volley)

install(TARGETS volley EXPORT volley INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY kernels/include/volley TYPE INCLUDE)
install(FILES bindings/csharp/Volley.cs DESTINATION ${CMAKE_INSTALL_DATADIR}/volley)
install(FILES LICENSE NOTICE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/volley)

# The package needs no other, so the exported target is the whole configuration file.
install(EXPORT volley NAMESPACE volley:: FILE volleyConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(volleyConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/volleyConfigVersion.cmake DESTINATION ${package_dir})

function(volley_install_pkg_config)
  set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH pc_prefix ${pc_dir} ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  string(REGEX REPLACE "/$" "" pc_prefix ${pc_prefix})

  # A static library's own needs go in Libs, so that it links without --static.
  set(pc_libs -lvolley)
  if(NOT BUILD_SHARED_LIBS)
    get_property(runtime TARGET volley PROPERTY VOLLEY_RUNTIME_LIBRARIES)
    list(TRANSFORM runtime PREPEND -l REGEX "^[^/]+$")
    list(APPEND pc_libs ${runtime})
  endif()
  list(JOIN pc_libs " " pc_libs)

  configure_file(cmake/volley.pc.in volley.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/volley.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
volley_install_pkg_config()

# The installed program finds the shared library beside it.
if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  if(APPLE)
    set(CMAKE_INSTALL_RPATH @loader_path/${bin_to_lib})
  else()
    set(CMAKE_INSTALL_RPATH $ORIGIN/${bin_to_lib})
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_VENDOR "The Volley authors")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_GENERATOR ${CPACK_GENERATOR})
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/(build[^/]*|dist)/"
                                "/(__pycache__|[.][a-z_]*cache)/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
