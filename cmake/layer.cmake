# Only these files see CUDA's headers. All others then compile the same with any toolkit or none,
# and the compiler's cache serves every build.
function(allow_cuda_headers)
  if(WARPSCOPE_CUDA)
    file(GLOB files ${ARGN})
    string(STRIP "${CMAKE_INCLUDE_SYSTEM_FLAG_CXX}" flag)
    set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS "${flag}${CUDA_INCLUDE_DIR}")
  endif()
endfunction()

# Compiles the C++ files of each folder together. Most of a file's compile time goes into templates
# that its neighbours instantiate too. Names in anonymous namespaces must differ within a folder.
function(compile_folders_together target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WARPSCOPE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    string(REGEX MATCH "([^/]+)/[^/]+$" ignored "${source}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${CMAKE_MATCH_1}")
  endforeach()
endfunction()

# Fails if a file of the current folder includes an operating system's header or asks which
# system this is.
function(forbid_system_code)
  set(headers "unistd|fcntl|poll|dlfcn|spawn|pthread|pwd|termios|dirent|[Ww]indows|io|direct")
  set(includes "# *include <((${headers})\\.h|(sys|linux|mach|mach-o|EGL)/)")
  set(macros "_WIN32|_WIN64|__linux__|__APPLE__|__unix__")
  set(cmake_tests "if *\\(.*(WIN32|LINUX|APPLE|UNIX|CMAKE_SYSTEM_NAME)")
  file(GLOB_RECURSE files *.cpp *.cu *.h *.cuh CMakeLists.txt)
  foreach(file IN LISTS files)
    file(STRINGS "${file}" found REGEX "${includes}|${macros}|${cmake_tests}")
    if(found)
      message(FATAL_ERROR "${file} has `${found}`, but only platform/ may know the system")
    endif()
  endforeach()
endfunction()

# Makes the current folder of app/ a library, without the files that match an EXCLUDE pattern. It
# may include only the layers above it: linking enforces that for code, and this check for headers.
# LOW_OPTIMISATION suits a layer with no hot loop, and saves a quarter of its compile time.
function(add_layer)
  cmake_parse_arguments(PARSE_ARGV 0 layer LOW_OPTIMISATION "" "EXCLUDE")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h *.cuh)
  foreach(pattern IN LISTS layer_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "${pattern}")
  endforeach()

  foreach(source IN LISTS sources)
    file(STRINGS "${source}" includes REGEX "^#include \"[a-z]+/")
    foreach(include IN LISTS includes)
      string(REGEX REPLACE "^#include \"([a-z]+)/.*" "\\1" used "${include}")
      if(NOT used STREQUAL name AND NOT used IN_LIST layers_above)
        message(FATAL_ERROR "${source} includes ${used}/, which ${name}/ may not use")
      endif()
    endforeach()
  endforeach()

  if(NOT name STREQUAL "platform")
    forbid_system_code()
  endif()

  add_library(warpscope_${name} STATIC ${sources})
  target_include_directories(warpscope_${name} PUBLIC "${PROJECT_SOURCE_DIR}/app")
  compile_folders_together(warpscope_${name})
  if(WARPSCOPE_QUICK_BUILD AND NOT name MATCHES "^(sim|analysis|julia)$")
    target_compile_options(warpscope_${name} PRIVATE -O0)
  elseif(layer_LOW_OPTIMISATION)
    target_compile_options(warpscope_${name} PRIVATE -O1)
  endif()
  list(TRANSFORM layers_above PREPEND warpscope_)
  target_link_libraries(warpscope_${name} PUBLIC ${layers_above})
endfunction()
