# Rules and entries add themselves as the program starts. They are object libraries, since the
# linker would drop them from an archive.
function(volley_add_bench_part target kind folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} ${kind} ${sources})
  volley_strict(${target})
  target_link_libraries(${target} PUBLIC ${ARGN})
  if(kind STREQUAL "OBJECT")
    target_sources(${target} INTERFACE $<TARGET_OBJECTS:${target}>)
  endif()
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<IF:$<STREQUAL:${folder},timing>,-O2,-O1>)
  endif()
endfunction()

add_subdirectory(peers)
volley_add_bench_part(volley_referee STATIC referee volley_support)
volley_add_bench_part(volley_bench_rules OBJECT rules volley_referee)
volley_add_bench_part(volley_bench_timing STATIC timing volley_referee)
volley_add_bench_part(volley_bench_entries OBJECT entries volley_bench_timing volley_peers)
add_library(volley_bench_cases INTERFACE)
target_link_libraries(volley_bench_cases INTERFACE volley_bench_entries volley_bench_rules)

add_library(volley_bench_frame STATIC frame/battle.cpp)
volley_strict(volley_bench_frame)
target_link_libraries(volley_bench_frame PUBLIC volley_support volley_peers)
target_link_libraries(volley_bench_cases INTERFACE volley_bench_frame)

add_executable(volley_demo demo.cpp)
volley_strict(volley_demo)
target_link_libraries(volley_demo PRIVATE volley_bench_rules)

volley_need_benchmark()
add_executable(volley_bench main.cpp frame/benchmarks.cpp)
volley_strict(volley_bench)
target_link_libraries(volley_bench PRIVATE volley_bench_cases benchmark::benchmark)
target_compile_definitions(
  volley_bench PRIVATE VOLLEY_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
