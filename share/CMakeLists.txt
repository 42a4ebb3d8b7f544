install(DIRECTORY amca-param-sets DESTINATION "${CMAKE_INSTALL_DATADIR}/amca")

# In the build tree too, amca finds its sets beside its own folder.
file(MAKE_DIRECTORY "${AMCA_BUILD_DATADIR}")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/amca-param-sets" "${AMCA_BUILD_DATADIR}/amca-param-sets"
     SYMBOLIC)
