# One header that includes every kernel, so that a new one needs only its line in ladder.inc.
file(GLOB kernel_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" julia/*.cuh)
list(TRANSFORM kernel_files REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" includes ${kernel_files})
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/all_julia_kernels.cuh" CONTENT "${includes}")

add_library(warpscope_kernels INTERFACE)
target_include_directories(warpscope_kernels INTERFACE "${PROJECT_SOURCE_DIR}")
