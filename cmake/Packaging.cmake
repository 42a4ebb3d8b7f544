# What is installed beside the programs and share/, and the packages.

include(CMakePackageConfigHelpers)

set(config_folder "${CMAKE_INSTALL_DATADIR}/cmake/amca")
configure_package_config_file(cmake/amcaConfig.cmake.in cmake/amcaConfig.cmake
  INSTALL_DESTINATION "${config_folder}" PATH_VARS CMAKE_INSTALL_BINDIR NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(cmake/amcaConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY "${PROJECT_BINARY_DIR}/cmake/" DESTINATION "${config_folder}")

# Links under the launchers' names, in a folder of their own that is on nobody's PATH.
set(links_folder "${CMAKE_INSTALL_LIBEXECDIR}/amca/bin")
file(RELATIVE_PATH links_to_amca "${CMAKE_INSTALL_FULL_LIBEXECDIR}/amca/bin" "${CMAKE_INSTALL_FULL_BINDIR}/amca")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/amca/bin")
foreach(name mpirun mpiexec srun)
  file(CREATE_LINK "${links_to_amca}" "${PROJECT_BINARY_DIR}/libexec/amca/bin/${name}" SYMBOLIC)
  install(FILES "${PROJECT_BINARY_DIR}/libexec/amca/bin/${name}" DESTINATION "${links_folder}")
endforeach()

install(FILES README.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(CPACK_GENERATOR TGZ DEB)
find_program(AMCA_RPMBUILD rpmbuild)
if(AMCA_RPMBUILD)
  list(APPEND CPACK_GENERATOR RPM)
endif()
set(CPACK_PACKAGE_CONTACT "The amca maintainers")
set(CPACK_PACKAGE_DESCRIPTION "A setting either reaches every rank, or amca says why not.")
set(CPACK_PACKAGE_FILE_NAME "amca-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS openmpi-bin)
set(CPACK_RPM_FILE_NAME RPM-DEFAULT)
set(CPACK_RPM_PACKAGE_DESCRIPTION "${CPACK_PACKAGE_DESCRIPTION}")
set(CPACK_RPM_PACKAGE_RELOCATABLE ON)
set(CPACK_RPM_PACKAGE_SUGGESTS openmpi)
# Other packages own these folders, and links by build id would lie outside a moved prefix.
set(CPACK_RPM_EXCLUDE_FROM_AUTO_FILELIST_ADDITION
  /usr/libexec /usr/share/bash-completion /usr/share/bash-completion/completions /usr/share/cmake
  /usr/share/man /usr/share/man/man1 /usr/share/man/man5 /usr/share/zsh /usr/share/zsh/site-functions)
set(CPACK_RPM_SPEC_MORE_DEFINE "%define _build_id_links none")
if(NOT AMCA_STATIC)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
