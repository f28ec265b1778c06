find_package(Threads REQUIRED)
add_executable(volley_accuracy accuracy_main.cpp)
volley_strict(volley_accuracy)
target_link_libraries(volley_accuracy PRIVATE volley_judge Threads::Threads)

add_executable(volley_motion_table motion_table_main.cpp)
volley_strict(volley_motion_table)
target_link_libraries(volley_motion_table PRIVATE volley_support)

volley_add_test(volley_accuracy_tests double_double_test.cpp families_test.cpp)
target_link_libraries(volley_accuracy_tests PRIVATE volley_judge)
# GoogleTest's headers are then compiled once.
set_target_properties(volley_accuracy_tests PROPERTIES UNITY_BUILD ON)
target_compile_options(volley_accuracy_tests PRIVATE -O1)

if(TARGET volley_cli AND NOT CMAKE_CROSSCOMPILING)
  target_sources(volley_accuracy_tests PRIVATE reproduction_test.cpp)
  target_compile_definitions(volley_accuracy_tests PRIVATE VOLLEY_PROGRAM="$<TARGET_FILE:volley_cli>")
  add_dependencies(volley_accuracy_tests volley_cli)
endif()

# A small share of scripts/accuracy, over all kernels.
add_test(NAME Accuracy.Program COMMAND volley_accuracy --rows 1e5 --jobs 2)
