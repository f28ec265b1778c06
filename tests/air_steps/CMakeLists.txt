# One step through air, which no public call can ask for.
volley_add_test(volley_air_step_tests bounds_test.cpp
                ${PROJECT_SOURCE_DIR}/kernels/src/block/course.cpp
                ${PROJECT_SOURCE_DIR}/kernels/src/block/step_sizes.cpp
                ${PROJECT_SOURCE_DIR}/kernels/src/block/steps.cpp)
target_compile_definitions(volley_air_step_tests PRIVATE VOLLEY_TARGET=stepped
                                                         VOLLEY_TARGET_PORTABLE)
target_compile_options(volley_air_step_tests PRIVATE -Og)
