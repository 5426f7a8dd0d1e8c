# `cmake --install` gives a tree that can be moved: the libraries that did not come with the system
# go along, and the program finds them relative to itself.
include(GNUInstallDirs)
set(own_libraries lib/warpscope)
if(WIN32)
  set(own_libraries .)
endif()

install(FILES "${PROJECT_SOURCE_DIR}/README.md" DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES "${PROJECT_SOURCE_DIR}/third_party/NOTICES.md"
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" "${PROJECT_SOURCE_DIR}/assets/decks"
  DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The toolkit's headers that may be passed on; third_party/NOTICES.md says why.
find_path(CUDA_FP16_INCLUDE_DIR cuda_fp16.h HINTS ${NVRTC_INCLUDE_DIR} NO_DEFAULT_PATH
  NO_CMAKE_FIND_ROOT_PATH)
if(CUDA_FP16_INCLUDE_DIR)
  set(beside_nvrtc DESTINATION ${own_libraries}/nvrtc/include)
  foreach(name cuda_bf16.h* cuda_fp[468].h* cuda_fp16.h* cuComplex.h cuda_awbarrier*.h cuda_pipeline*.h)
    file(GLOB headers "${CUDA_FP16_INCLUDE_DIR}/${name}")
    install(FILES ${headers} ${beside_nvrtc})
  endforeach()
  foreach(name cub cuda nv thrust)
    file(GLOB folder "${CUDA_FP16_INCLUDE_DIR}/${name}" "${CUDA_FP16_INCLUDE_DIR}/cccl/${name}")
    install(DIRECTORY ${folder} ${beside_nvrtc})
  endforeach()
endif()

if(WIN32)
  install(TARGETS warpscope warpscope_launcher DESTINATION .)
  return()
elseif(NOT LINUX)
  install(TARGETS warpscope)
  return()
endif()

set_target_properties(warpscope PROPERTIES INSTALL_RPATH "$ORIGIN/../${own_libraries}")
install(TARGETS warpscope RUNTIME_DEPENDENCY_SET needed DESTINATION bin)
# conda's compiler adds its own folder to the search path, behind CMake's back.
install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/warpscope\"
  NEW_RPATH \"\\\$ORIGIN/../${own_libraries}\")")

install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()")
install(RUNTIME_DEPENDENCY_SET needed DESTINATION ${own_libraries}
  PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|rt|pthread|resolv|util)\\.so)"
  POST_EXCLUDE_REGEXES "^(/usr)?/lib")
foreach(prefix IN LISTS CMAKE_PREFIX_PATH ITEMS $ENV{CONDA_PREFIX})
  if(EXISTS "${prefix}/conda-meta")
    install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND bash
      [[${PROJECT_SOURCE_DIR}/scripts/relocate.sh]] [[${prefix}]]
      \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")")
  endif()
endforeach()

# NVRTC goes along, so that a learner's own code needs no toolkit.
if(WARPSCOPE_CUDA)
  cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH toolkit_programs)
  string(REGEX MATCH "^([0-9]+)\\.[0-9]+" version "${CMAKE_CUDA_COMPILER_VERSION}")
  foreach(name libnvrtc.so.${CMAKE_MATCH_1} libnvrtc-builtins.so.${version})
    find_file(${name}_FILE ${name} PATHS "${toolkit_programs}/.." PATH_SUFFIXES lib lib64
      NO_DEFAULT_PATH)
    if(${name}_FILE)
      file(REAL_PATH "${${name}_FILE}" library)
      install(FILES "${library}" DESTINATION ${own_libraries}/nvrtc RENAME ${name})
    endif()
  endforeach()
endif()

install(PROGRAMS "${PROJECT_SOURCE_DIR}/packaging/warpscope-add-to-menu" DESTINATION bin)
install(FILES "${PROJECT_SOURCE_DIR}/packaging/warpscope.desktop" DESTINATION share/applications)
install(FILES "${PROJECT_SOURCE_DIR}/packaging/warpscope.svg"
  DESTINATION share/icons/hicolor/scalable/apps)
