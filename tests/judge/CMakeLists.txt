# Families and judges, without GoogleTest.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../kernels/*/*families.cpp ../kernels/*/*judge.cpp)
add_library(volley_judge STATIC ${sources})
volley_strict(volley_judge)
target_link_libraries(volley_judge PUBLIC volley_support)
target_compile_definitions(volley_judge PRIVATE VOLLEY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
