# Gives a program its manifest and icon, as much stack as it has on Linux, and a safe start of threads.
function(set_up_windows_program target)
  if(NOT WIN32)
    return()
  endif()
  set(resources "${PROJECT_BINARY_DIR}/generated/warpscope.rc")
  configure_file("${PROJECT_SOURCE_DIR}/packaging/windows/warpscope.rc.in" "${resources}" @ONLY)
  set_source_files_properties("${resources}" PROPERTIES
    OBJECT_DEPENDS "${PROJECT_SOURCE_DIR}/packaging/windows/warpscope.manifest")
  target_sources(${target} PRIVATE "${resources}"
    "${PROJECT_SOURCE_DIR}/app/platform/windows/thread_start.cpp")
  target_link_options(${target} PRIVATE LINKER:--stack,8388608 LINKER:--wrap=__gthr_win32_create)
endfunction()
