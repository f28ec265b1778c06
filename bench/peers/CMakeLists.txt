# A shared library with hidden symbols, so that the linker never swaps an inline function compiled
# for this CPU with the rest of the program's copy, in either direction.
# A file whose name starts with that of a library is built only if the library is found.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB boost_sources CONFIGURE_DEPENDS boost_*.cpp)
file(GLOB bullet_sources CONFIGURE_DEPENDS bullet_*.cpp)
list(REMOVE_ITEM sources ${boost_sources} ${bullet_sources}
     ${CMAKE_CURRENT_SOURCE_DIR}/ballistic_solver.cpp)
add_library(volley_peers SHARED ${sources})
volley_warnings(volley_peers)
set_target_properties(volley_peers PROPERTIES CXX_VISIBILITY_PRESET hidden
                                              VISIBILITY_INLINES_HIDDEN ON)
include(GenerateExportHeader)
generate_export_header(volley_peers)
target_include_directories(volley_peers PUBLIC ${PROJECT_SOURCE_DIR}
                                               ${PROJECT_SOURCE_DIR}/kernels/include)
target_include_directories(volley_peers SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
if(NOT MSVC)
  target_compile_options(volley_peers PRIVATE -O3 -fno-math-errno -fno-trapping-math
                                              -ffp-contract=fast -fopenmp-simd)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # A sanitizer's checks keep `stream` from being vectorised.
  target_compile_options(volley_peers PRIVATE -Wno-pass-failed)
endif()

# What follows would find the host's CPU and libraries.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native VOLLEY_HAS_MARCH_NATIVE)
if(VOLLEY_HAS_MARCH_NATIVE)
  target_compile_options(volley_peers PRIVATE -march=native)
endif()
check_cxx_compiler_flag(-mprefer-vector-width=512 VOLLEY_HAS_VECTOR_WIDTH)
if(VOLLEY_HAS_VECTOR_WIDTH)
  set_source_files_properties(shot_columns.cpp PROPERTIES COMPILE_OPTIONS -mprefer-vector-width=512)
endif()

find_path(VOLLEY_BOOST_INCLUDE_DIR boost/math/tools/quartic_roots.hpp
          DOC "The directory that holds Boost 1.79 or later, for the benchmarks")
if(VOLLEY_BOOST_INCLUDE_DIR)
  target_sources(volley_peers PRIVATE ${boost_sources})
  target_include_directories(volley_peers SYSTEM PRIVATE ${VOLLEY_BOOST_INCLUDE_DIR})
  target_compile_definitions(volley_peers PUBLIC VOLLEY_PEER_BOOST)
endif()

find_package(Bullet QUIET)
if(BULLET_FOUND)
  target_sources(volley_peers PRIVATE ${bullet_sources})
  target_include_directories(volley_peers SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(volley_peers PRIVATE ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
  target_compile_definitions(volley_peers PUBLIC VOLLEY_PEER_BULLET)
endif()

# scripts/bench --install unpacks it there.
find_path(VOLLEY_BALLISTIC_SOLVER_DIR src/ballistic_solver_c_api.cpp
          PATHS ${PROJECT_BINARY_DIR}/ballistic_solver NO_DEFAULT_PATH
          DOC "The unpacked source package of ballistic-solver, for the benchmarks")
if(VOLLEY_BALLISTIC_SOLVER_DIR)
  set(solver ${VOLLEY_BALLISTIC_SOLVER_DIR}/src/ballistic_solver_c_api.cpp)
  target_sources(volley_peers PRIVATE ballistic_solver.cpp ${solver})
  set_source_files_properties(${solver} PROPERTIES COMPILE_OPTIONS -w)
  target_include_directories(volley_peers SYSTEM PRIVATE ${VOLLEY_BALLISTIC_SOLVER_DIR}/include)
  target_compile_definitions(volley_peers PUBLIC VOLLEY_PEER_BALLISTIC_SOLVER)
endif()
