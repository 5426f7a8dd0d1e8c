# Compiles files into a target, with a function that lists them as base/assets.h describes. Each is
# named by its path in the checkout, except for fonts and compiled catalogues, which are
# "fonts/NAME" and "translations/NAME", and for fat binaries, which have no folder.
function(embed_files target function)
  set(output "${PROJECT_BINARY_DIR}/generated/${function}.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${output}" "-DFILES=${ARGN}"
            "-DFUNCTION=${function}" "-DSYSTEM=${CMAKE_SYSTEM_NAME}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded_files.cmake"
    DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded_files.cmake"
    COMMENT "Embedding files for ${function}()"
    VERBATIM)
  set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${output}")
endfunction()
