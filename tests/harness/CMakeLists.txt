# Calls any kernel in any layout, from its table. Free of GoogleTest, for tests/same_bits.
add_library(volley_harness STATIC call.cpp family_samples.cpp placement.cpp rows.cpp)
volley_strict(volley_harness)
target_link_libraries(volley_harness PUBLIC volley_support volley_judge)
set_target_properties(volley_harness PROPERTIES UNITY_BUILD ON)
