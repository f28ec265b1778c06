cmake_minimum_required(VERSION 3.22)

file(STRINGS kernels/include/volley/volley.h version_lines REGEX "^#define VOLLEY_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts "." version)
project(
  volley
  VERSION ${version}
  DESCRIPTION "SIMD batch kernels for when and where it hits"
  LANGUAGES C CXX)

option(VOLLEY_OPENMP "Use OpenMP, if found, for calls with several threads" ON)
option(VOLLEY_BUILD_CLI "Build the volley program" ${PROJECT_IS_TOP_LEVEL})
option(VOLLEY_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(VOLLEY_BUILD_BENCH "Build the benchmarks and the demo" ${PROJECT_IS_TOP_LEVEL})
option(VOLLEY_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(VOLLEY_WERROR "Treat warnings as errors" OFF)
set(VOLLEY_ISAS "" CACHE STRING "Instruction sets to build besides portable; empty for all")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/flags.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(kernels)

if(VOLLEY_BUILD_TESTS)
  enable_testing()
endif()
if(VOLLEY_BUILD_CLI OR VOLLEY_BUILD_TESTS OR VOLLEY_BUILD_BENCH)
  add_subdirectory(scalar_ref)
  add_subdirectory(support)
endif()
if(VOLLEY_BUILD_CLI)
  add_subdirectory(cli)
endif()
if(VOLLEY_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(VOLLEY_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(VOLLEY_BUILD_TESTS)
  add_subdirectory(tests)
endif()
