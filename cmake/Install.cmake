# Installs the headers, the library, and what find_package and pkg-config look for. The result can be moved.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/tweenlet")
install(TARGETS tweenlet EXPORT tweenlet)
install(EXPORT tweenlet NAMESPACE tweenlet:: FILE tweenlet-targets.cmake DESTINATION "${package_dir}")
install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES LICENSE-APACHE LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(lvgl_port_dir "${CMAKE_INSTALL_DATADIR}/tweenlet/ports/lvgl")
install(DIRECTORY ports/lvgl/ DESTINATION "${lvgl_port_dir}")
configure_package_config_file(cmake/tweenlet-config.cmake.in tweenlet-config.cmake
    INSTALL_DESTINATION "${package_dir}" PATH_VARS lvgl_port_dir NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
install(FILES "${PROJECT_BINARY_DIR}/tweenlet-config.cmake" cmake/Lvgl.cmake DESTINATION "${package_dir}")

# A library for another target is packed with this machine's compiler, whose pointer size says nothing about it.
if(TWEENLET_RUST_TARGET)
    set(any_pointer_size ARCH_INDEPENDENT)
endif()
write_basic_package_version_file(tweenlet-config-version.cmake COMPATIBILITY SameMajorVersion ${any_pointer_size})
install(FILES "${PROJECT_BINARY_DIR}/tweenlet-config-version.cmake" DESTINATION "${package_dir}")

file(RELATIVE_PATH headers_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/tweenlet.pc.in tweenlet.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/tweenlet.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
