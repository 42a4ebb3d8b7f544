set(data "${CMAKE_INSTALL_DATADIR}")
install(DIRECTORY amca-param-sets DESTINATION "${data}/amca")
install(FILES man/amca.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES man/amca-param-set.5 DESTINATION "${CMAKE_INSTALL_MANDIR}/man5")
install(FILES completions/amca.bash DESTINATION "${data}/bash-completion/completions" RENAME amca)
install(FILES completions/_amca DESTINATION "${data}/zsh/site-functions")

# The module file finds the programs from where it is, so that an installed tree can be moved.
set(module_folder "${CMAKE_INSTALL_FULL_DATADIR}/amca/modulefiles/amca")
file(RELATIVE_PATH module_to_bin "${module_folder}" "${CMAKE_INSTALL_FULL_BINDIR}")
file(RELATIVE_PATH module_to_man "${module_folder}" "${CMAKE_INSTALL_FULL_MANDIR}")
configure_file(modulefiles/amca.in modulefile @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/modulefile" DESTINATION "${data}/amca/modulefiles/amca"
        RENAME "${PROJECT_VERSION}")

# In the build tree too, amca finds its sets beside its own folder.
file(MAKE_DIRECTORY "${AMCA_BUILD_DATADIR}")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/amca-param-sets" "${AMCA_BUILD_DATADIR}/amca-param-sets"
     SYMBOLIC)
