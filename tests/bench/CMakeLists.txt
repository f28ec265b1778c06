if(VOLLEY_BUILD_BENCH)
  volley_add_test(volley_bench_tests bench_test.cpp frame_test.cpp)
  target_link_libraries(volley_bench_tests PRIVATE volley_bench_cases)
  add_test(NAME Bench.ProgramRuns COMMAND volley_bench --benchmark_min_time=0.001
                                          --benchmark_filter=^intercept/shots/volley_f32/4096$)
  set_tests_properties(Bench.ProgramRuns PROPERTIES PASS_REGULAR_EXPRESSION
                                                    "items_per_second=.* wrong=0")
endif()
