# The search also calls the solves directly, which a shared library hides.
if(NOT BUILD_SHARED_LIBS)
  add_executable(volley_worst_rows main.cpp mutation.cpp search.cpp stopwatch.cpp)
  volley_strict(volley_worst_rows)
  target_link_libraries(volley_worst_rows PRIVATE volley_judge)
  target_compile_definitions(volley_worst_rows PRIVATE VOLLEY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set_target_properties(volley_worst_rows PROPERTIES UNITY_BUILD ON)
  target_compile_options(volley_worst_rows PRIVATE -O1)

  # Only that the search runs: what it finds depends on the clock.
  add_test(NAME WorstRows.Program COMMAND volley_worst_rows --kernel bat_ball --seconds 0.02)
  set_tests_properties(WorstRows.Program PROPERTIES PASS_REGULAR_EXPRESSION
                                                    "f64 at large: .* rows of near")
endif()

add_executable(volley_worst_errors errors_main.cpp error_search.cpp mutation.cpp)
volley_strict(volley_worst_errors)
target_link_libraries(volley_worst_errors PRIVATE volley_judge)
set_target_properties(volley_worst_errors PROPERTIES UNITY_BUILD ON)
target_compile_options(volley_worst_errors PRIVATE -O1)
# A small share of scripts/worst-errors.
add_test(NAME WorstErrors.Program COMMAND volley_worst_errors --trials 600)

# The solves that advance, compiled once more with a counter.
file(GLOB solves CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/src/solve/*_ball/*.cpp)
add_library(volley_step_counts STATIC step_counts.cpp ${solves})
volley_strict(volley_step_counts)
target_link_libraries(volley_step_counts PUBLIC volley_support)
target_compile_definitions(volley_step_counts PRIVATE VOLLEY_TARGET=counted VOLLEY_TARGET_PORTABLE
                                                      VOLLEY_COUNT_STEPS VOLLEY_ASSERTIONS)
set_target_properties(volley_step_counts PROPERTIES UNITY_BUILD ON)

volley_add_test(volley_step_tests steps_test.cpp)
target_link_libraries(volley_step_tests PRIVATE volley_step_counts volley_judge)
foreach(target volley_step_counts volley_step_tests)
  target_compile_options(${target} PRIVATE -Og)
endforeach()
