if(WARPSCOPE_CUDA)
  add_layer(EXCLUDE "/no_cuda.cpp$")
  add_fat_binaries(warpscope_fat_binaries all_fat_binaries
    cuda/device_code/rungs.cu cuda/device_code/instrumented.cu cuda/device_code/lab_helpers.cu
    cuda/device_code/microbenchmarks.cu)
  target_link_libraries(warpscope_backends PRIVATE warpscope_fat_binaries)
else()
  add_layer(EXCLUDE "/backends/cuda/")
endif()
target_link_libraries(warpscope_backends PRIVATE ZLIB::ZLIB)
allow_cuda_headers(cuda/*.cpp)
