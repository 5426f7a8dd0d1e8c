# nvcc's options for CMAKE_CUDA_ARCHITECTURES.
function(architecture_options result)
  set(options "")
  foreach(architecture IN LISTS CMAKE_CUDA_ARCHITECTURES)
    if(architecture MATCHES "^(all|all-major|native)$")
      list(APPEND options -arch=${architecture})
    elseif(architecture MATCHES "^([0-9]+[a-z]?)(-real|-virtual)?$")
      set(number ${CMAKE_MATCH_1})
      if(NOT CMAKE_MATCH_2 STREQUAL "-virtual")
        list(APPEND options --generate-code=arch=compute_${number},code=sm_${number})
      endif()
      if(NOT CMAKE_MATCH_2 STREQUAL "-real")
        list(APPEND options --generate-code=arch=compute_${number},code=compute_${number})
      endif()
    endif()
  endforeach()
  set(${result} ${options} PARENT_SCOPE)
endfunction()

# The command that compiles a file to a fat binary. ccache keeps only what `-c` makes, so it is
# given a script that turns that option into `-fatbin`.
function(fat_binary_command result)
  if(NOT CMAKE_CUDA_COMPILER_LAUNCHER MATCHES "(^|/)ccache$")
    set(${result} "${CMAKE_CUDA_COMPILER}" -fatbin PARENT_SCOPE)
    return()
  endif()
  set(script "${PROJECT_BINARY_DIR}/generated/fatbin/nvcc")
  file(CONFIGURE OUTPUT "${script}" @ONLY CONTENT [[#!/bin/sh
# nvcc @CMAKE_CUDA_COMPILER_VERSION@
for word; do
  shift
  if [ "$word" = -c ]; then word=-fatbin; fi
  set -- "$@" "$word"
done
exec '@CMAKE_CUDA_COMPILER@' "$@"
]])
  file(CHMOD "${script}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(${result} "${CMAKE_COMMAND}" -E env CCACHE_COMPILERCHECK=content
    "${CMAKE_CUDA_COMPILER_LAUNCHER}" "${script}" -c PARENT_SCOPE)
endfunction()

# Makes a library that defines `function`. For each NAME.cu, it holds NAME.fatbin, and
# NAME.entries with the mangled name of one kernel on each line.
function(add_fat_binaries target function)
  fat_binary_command(nvcc)
  architecture_options(architectures)
  separate_arguments(options NATIVE_COMMAND "${CMAKE_CUDA_FLAGS}")
  list(APPEND options -std=c++20 -DNDEBUG -Wno-deprecated-gpu-targets --threads=0
    "-I${PROJECT_SOURCE_DIR}/app" "-I${PROJECT_SOURCE_DIR}" "-I${PROJECT_BINARY_DIR}/generated")
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND options "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  if(CMAKE_COMPILE_WARNING_AS_ERROR)
    list(APPEND options -Werror all-warnings)
  endif()
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compile_fat_binary.cmake")
  foreach(source IN LISTS ARGN)
    cmake_path(GET source STEM name)
    set(output "${PROJECT_BINARY_DIR}/generated/${name}")
    add_custom_command(
      OUTPUT "${output}.fatbin" "${output}.entries"
      COMMAND "${CMAKE_COMMAND}" "-DCOMPILE=${nvcc};${architectures}" "-DNVCC=${CMAKE_CUDA_COMPILER}"
              "-DOPTIONS=${options};${CMAKE_CURRENT_SOURCE_DIR}/${source}" "-DOUTPUT=${output}"
              -P "${script}"
      DEPENDS "${source}" "${script}"
      DEPFILE "${output}.d"
      WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
      COMMENT "Building ${name}.fatbin"
      VERBATIM)
    list(APPEND files "${output}.fatbin" "${output}.entries")
  endforeach()
  add_library(${target} STATIC)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/app")
  embed_files(${target} ${function} ${files})
endfunction()
