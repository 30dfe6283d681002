cmake_minimum_required(VERSION 3.22)
project(nccl-repro VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Reproduces documented NCCL and CUDA failures, each beside its cure")

option(NCCL_REPRO_WERROR "Treat warnings as errors" OFF)
option(NCCL_REPRO_SANITIZE "Build the runner and its tests with ASan and UBSan" OFF)
option(NCCL_REPRO_BUNDLE_CUDART "Install a copy of libcudart, wherever it came from" OFF)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
add_compile_options(-Wall -Wextra $<$<BOOL:${NCCL_REPRO_WERROR}>:-Werror>)

# The built-in catalog has the same shape here as in an installed tree.
set(NCCL_REPRO_HOME "${PROJECT_BINARY_DIR}/lib/nccl-repro")
file(MAKE_DIRECTORY "${NCCL_REPRO_HOME}")
foreach(part cases fixtures expected)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${part}" "${NCCL_REPRO_HOME}/${part}" SYMBOLIC)
endforeach()

include(CaseLibraries)
if(NCCL_REPRO_BUILD_GLOO)
  enable_language(CXX)
endif()
if(NCCL_REPRO_BUILD_CASES)
  add_subdirectory(cases)
endif()

find_package(PkgConfig REQUIRED)
add_subdirectory(runner)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  if(NCCL_REPRO_BUILD_CASES)
    add_subdirectory(bench/planted)
  endif()
endif()

include(Install)
include(Wheel)
include(Packages)
