# Each dependency is the system's if there is one, else a pinned release. Call these from the
# directory that needs the dependency, so that nobody fetches what they do not build.
include(FetchContent)

function(volley_fetch name repository tag)
  message(STATUS "volley: ${name} was not found, so fetching ${tag}")
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON ${ARGN})
  FetchContent_MakeAvailable(${name})
  set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# Sets `variable` to the include directory of a header-only library.
function(volley_find_headers variable header name repository tag)
  find_path(${variable} ${header} DOC "The directory that holds ${header}")
  if(NOT ${variable})
    # A SOURCE_SUBDIR without a CMakeLists.txt keeps the library's own targets out of the build.
    volley_fetch(${name} ${repository} ${tag} SOURCE_SUBDIR include)
    set(${variable} ${${name}_SOURCE_DIR}/include PARENT_SCOPE)
  endif()
endfunction()

# Found by its header, because its package file accepts only one major version.
macro(volley_need_xsimd)
  volley_find_headers(VOLLEY_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp xsimd
                      https://github.com/xtensor-stack/xsimd.git 14.2.0)
endmacro()

function(volley_need_gtest)
  find_package(GTest CONFIG QUIET)
  if(NOT GTest_FOUND)
    set(INSTALL_GTEST OFF)
    set(BUILD_SHARED_LIBS OFF)
    volley_fetch(googletest https://github.com/google/googletest.git v1.14.0)
  endif()
endfunction()

function(volley_need_benchmark)
  find_package(benchmark CONFIG QUIET)
  if(NOT benchmark_FOUND)
    set(BENCHMARK_ENABLE_TESTING OFF CACHE BOOL "")
    set(BENCHMARK_ENABLE_INSTALL OFF CACHE BOOL "")
    set(BUILD_SHARED_LIBS OFF)
    volley_fetch(benchmark https://github.com/google/benchmark.git v1.8.3)
  endif()
endfunction()
