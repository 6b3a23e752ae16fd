if(CONFIG_TWEENLET)
    include("${CMAKE_CURRENT_LIST_DIR}/../cmake/Import.cmake")
    # Zephyr keeps the processor's flags out of CMAKE_C_FLAGS.
    tweenlet_import(${TOOLCHAIN_C_FLAGS})
    zephyr_include_directories("${CMAKE_CURRENT_LIST_DIR}/../include")
    zephyr_link_libraries(tweenlet::tweenlet)
endif()
