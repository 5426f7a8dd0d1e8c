add_layer(cuda USES core)
target_link_libraries(warpscope_cuda PUBLIC CUDA::cudart_static)
