# Each layer may use only those before it. docs/architecture.md says what each one holds.
set(layers_above kernels)
foreach(layer base platform gpu ptx sim analysis exec calls inspection julia labs scene course document backends
              bench draw gfx figures slides ui cli)
  add_subdirectory(${layer})
  list(APPEND layers_above ${layer})
endforeach()

# WIN32 keeps a double click on Windows from opening a console.
add_executable(warpscope WIN32 main.cpp)
set_up_windows_program(warpscope)
target_link_libraries(warpscope PRIVATE warpscope_cli)

# The toolkit's run-time compiler and disassembler, where the program looks for them first.
if(WARPSCOPE_CUDA AND LINUX)
  cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH toolkit_programs)
  file(GLOB tools "${toolkit_programs}/../lib/libnvrtc.so.1[23]"
    "${toolkit_programs}/../lib64/libnvrtc.so.1[23]" "${toolkit_programs}/nvdisasm")
  file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/nvrtc")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/nvrtc")
  foreach(tool IN LISTS tools)
    cmake_path(GET tool FILENAME name)
    file(CREATE_LINK "${tool}" "${PROJECT_BINARY_DIR}/nvrtc/${name}" SYMBOLIC)
  endforeach()
endif()

# The compilers of this build, which `warpscope exec` looks for before those on the PATH.
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/nvcc")
if(WARPSCOPE_CUDA AND LINUX)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/nvcc")
  file(CREATE_LINK "${CMAKE_CUDA_COMPILER}" "${PROJECT_BINARY_DIR}/nvcc/nvcc" SYMBOLIC)
  if(IS_ABSOLUTE "${CMAKE_CUDA_HOST_COMPILER}")
    file(CREATE_LINK "${CMAKE_CUDA_HOST_COMPILER}" "${PROJECT_BINARY_DIR}/nvcc/host-compiler" SYMBOLIC)
  endif()
endif()
