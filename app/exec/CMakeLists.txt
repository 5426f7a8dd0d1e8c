if(WARPSCOPE_CUDA)
  add_layer(EXCLUDE "/no_cuda_device.cpp")
else()
  add_layer(EXCLUDE "/exec/cuda/")
endif()
allow_cuda_headers(cuda/*.cpp)

# NVRTC is loaded at run time, so even a build without CUDA can use it if its header is here.
target_link_libraries(warpscope_exec PRIVATE SDL3::SDL3)
find_path(NVRTC_INCLUDE_DIR nvrtc.h PATH_SUFFIXES include NO_CMAKE_FIND_ROOT_PATH
  HINTS ${CUDA_INCLUDE_DIR} PATHS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda)
if(NVRTC_INCLUDE_DIR)
  set_source_files_properties(nvrtc_library.cpp PROPERTIES INCLUDE_DIRECTORIES "${NVRTC_INCLUDE_DIR}")
endif()
