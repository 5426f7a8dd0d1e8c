file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.cu)
# These are input for `warpscope exec`, and many are wrong on purpose.
list(FILTER sources EXCLUDE REGEX "/tests/(programs|fixtures)/")
list(FILTER sources EXCLUDE REGEX "/tests/fake_driver/")
if(WIN32)
  # These need host code from nvcc, or measure this machine.
  list(FILTER sources EXCLUDE REGEX "/tests/benchmarks/|/native_program_test.cpp$")
endif()
if(WARPSCOPE_CUDA AND NOT WIN32)
  # Unlike the program, the tests have host code from nvcc.
  set(CMAKE_CUDA_STANDARD 20)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Wno-deprecated-gpu-targets;--threads=0>")
else()
  list(FILTER sources EXCLUDE REGEX "/tests/backends/cuda/")
endif()
add_executable(warpscope_tests ${sources})
target_include_directories(warpscope_tests PRIVATE . "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(warpscope_tests PRIVATE
  warpscope_cli GTest::gtest hwy::hwy ZLIB::ZLIB nlohmann_json::nlohmann_json PNG::PNG
  Cairo::Cairo Freetype::Freetype)
allow_cuda_headers(backends/cuda/*.cpp)
compile_folders_together(warpscope_tests)
set_up_windows_program(warpscope_tests)
set_source_files_properties(support/helpers.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPSCOPE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
# The tests' own code is quick enough without, and builds in half the time.
target_compile_options(warpscope_tests PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O0>")
# The simulator is timed against a scalar loop in this file.
set_source_files_properties(benchmarks/simulator_benchmark.cpp PROPERTIES COMPILE_OPTIONS -O2)

if(WARPSCOPE_CUDA)
  # The tests put this folder on the library path of the program that they start.
  add_library(fake_driver MODULE fake_driver/fake_driver.cpp)
  set_target_properties(fake_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fake-driver")
  if(WIN32)
    set_target_properties(fake_driver PROPERTIES PREFIX nv SUFFIX .dll LINK_OPTIONS -static)
  endif()
  allow_cuda_headers(fake_driver/*.cpp)
  add_dependencies(warpscope_tests fake_driver warpscope)
endif()

if(WARPSCOPE_FUZZ)
  add_executable(warpscope_fuzz fuzz/readers.cpp)
  target_include_directories(warpscope_fuzz PRIVATE .)
  target_link_libraries(warpscope_fuzz PRIVATE warpscope_backends)
  target_link_options(warpscope_fuzz PRIVATE -fsanitize=fuzzer)
endif()

include(GoogleTest)
# Benchmarks print a figure and cannot fail, so they are run by hand.
gtest_discover_tests(warpscope_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "-*Speed.*:*Benchmark.*")
# These measure time, so nothing may run beside them.
gtest_discover_tests(warpscope_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "*Speed.*"
  PROPERTIES RUN_SERIAL TRUE)

function(add_script_test name script)
  add_test(NAME ${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/scripts/${script}" ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

if(LINUX)
  add_script_test(Setup.FetchesAndChecksMicromamba setup_test.sh)
  add_script_test(Catalogue.HasEveryMessage translations_test.sh $<TARGET_FILE:warpscope_tests>)
  add_script_test(Window.AnswersRealInput window_test.sh $<TARGET_FILE:warpscope>)
  set_tests_properties(Window.AnswersRealInput PROPERTIES RUN_SERIAL TRUE)
  add_script_test(Slides.OpenInOtherPrograms slides_test.sh $<TARGET_FILE:warpscope>)
  add_script_test(Remote.WorksThroughSsh ssh_test.sh $<TARGET_FILE:warpscope>)
  add_script_test(Remote.WorksThroughSlurm slurm_test.sh $<TARGET_FILE:warpscope>)
  add_script_test(Install.RunsAfterBeingMoved install_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
    ${CMAKE_PREFIX_PATH})
  if(WARPSCOPE_CUDA)
    add_script_test(Compiled.KernelsAreAsTheAppSays compiled_test.sh
      ${PROJECT_BINARY_DIR}/generated/rungs.fatbin
      ${CMAKE_CUDA_COMPILER_VERSION})
    add_script_test(Driver.EveryCallIsInTheOldestDriver driver_calls_test.sh ${CUDA_INCLUDE_DIR})
    add_script_test(GpuCounters.AgreeWithTheCounts counters_test.sh $<TARGET_FILE:warpscope>)
    add_script_test(Hello.NvccRefusesWhatTheTableSays calls_test.sh $<TARGET_FILE:warpscope>
      ${CMAKE_CUDA_COMPILER} -ccbin ${CMAKE_CXX_COMPILER})
    add_script_test(Examples.BuildByTheirStatedCommandsAndRun examples_test.sh $<TARGET_FILE:warpscope>
      ${CMAKE_CUDA_COMPILER} -ccbin ${CMAKE_CXX_COMPILER} -L$<TARGET_FILE_DIR:CUDA::cudart_static>)
    add_script_test(Standalone.BuildsWithPlainNvcc standalone_test.sh $<TARGET_FILE:warpscope>
      ${CMAKE_CUDA_COMPILER} -ccbin ${CMAKE_CXX_COMPILER} -L$<TARGET_FILE_DIR:CUDA::cudart_static>)
  endif()
endif()
