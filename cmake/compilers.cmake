set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Counts must be the same bit for bit everywhere, so no compiler may fuse on its own.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(host_options -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                 -Wno-missing-field-initializers -Wno-unknown-pragmas -ffp-contract=off)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${host_options}>")

# The program holds no host code from nvcc and links none of CUDA's libraries. So it needs only nvcc,
# as a command that makes fat binaries, and the toolkit's headers, even for another system.
if(WARPSCOPE_CUDA OR NOT DEFINED WARPSCOPE_CUDA)
  find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc
    PATHS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin NO_CMAKE_FIND_ROOT_PATH)
endif()
set(has_toolkit OFF)
if(CMAKE_CUDA_COMPILER)
  set(has_toolkit ON)
endif()
option(WARPSCOPE_CUDA "Build the CUDA backend" ${has_toolkit})

if(WARPSCOPE_CUDA)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --version OUTPUT_VARIABLE nvcc_version)
  if(NOT nvcc_version MATCHES " V([0-9.]+)" OR CMAKE_MATCH_1 VERSION_LESS 12.5)
    message(FATAL_ERROR "WARPSCOPE_CUDA needs nvcc 12.5 or later in CMAKE_CUDA_COMPILER")
  endif()
  set(CMAKE_CUDA_COMPILER_VERSION ${CMAKE_MATCH_1})
  cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH toolkit_programs)
  cmake_path(GET toolkit_programs PARENT_PATH toolkit)
  file(GLOB toolkit_targets "${toolkit}/targets/*")
  find_path(CUDA_INCLUDE_DIR cuda.h HINTS ${toolkit_targets} "${toolkit}" PATH_SUFFIXES include
    NO_CMAKE_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)

  # Machine code for each family, because an older driver rejects newer PTX. RTX 30 and 40 cards can
  # run sm_80 code, but use their doubled f32 rate only with sm_86.
  if(NOT "$ENV{CUDAARCHS}" STREQUAL "")
    set(families $ENV{CUDAARCHS})
  elseif(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.8)
    set(families 50-real 60-real 70-real 80-real 86-real 90)
  elseif(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)
    set(families 50-real 60-real 70-real 80-real 86-real 90-real 100-real 120)
  else()
    set(families 75-real 80-real 86-real 90-real 100-real 120)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES "${families}" CACHE STRING "CUDA architectures")
endif()
