add_library(volley_referee STATIC referee.cpp)
volley_strict(volley_referee)
target_link_libraries(volley_referee PUBLIC volley_support)

add_executable(volley_demo demo.cpp)
volley_strict(volley_demo)
target_link_libraries(volley_demo PRIVATE volley_referee)

add_subdirectory(peers)

add_library(volley_bench_cases STATIC cases.cpp peer_contenders.cpp pool.cpp structs.cpp
                                      volley_contender.cpp)
volley_strict(volley_bench_cases)
target_link_libraries(volley_bench_cases PUBLIC volley_referee PRIVATE volley_peers)

volley_need_benchmark()
add_executable(volley_bench main.cpp)
volley_strict(volley_bench)
target_link_libraries(volley_bench PRIVATE volley_bench_cases benchmark::benchmark)
target_compile_definitions(
  volley_bench PRIVATE VOLLEY_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
