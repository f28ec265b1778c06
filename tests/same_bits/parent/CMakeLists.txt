# A game that builds Volley with add_subdirectory, under whatever flags scripts/same-bits gives it.
cmake_minimum_required(VERSION 3.22)
project(volley_same_bits LANGUAGES C CXX)

get_filename_component(root ../../.. ABSOLUTE)
add_subdirectory(${root} volley)

add_executable(volley_same_bits ../check.cpp ../sample_file.cpp ../../harness/call.cpp
                                ../../harness/placement.cpp ../../harness/rows.cpp)
target_compile_features(volley_same_bits PRIVATE cxx_std_20)
target_compile_options(volley_same_bits PRIVATE -Og)
target_include_directories(volley_same_bits PRIVATE ${root} ${root}/kernels/src)
target_link_libraries(volley_same_bits PRIVATE volley::volley)
set_target_properties(volley_same_bits PROPERTIES UNITY_BUILD ON)

# On request: shows that this compiler and CPU also make the same rows.
file(GLOB family_sources ${root}/scalar_ref/*/*.cpp ${root}/support/*/*.cpp ${root}/tests/judge/*.cpp
     ${root}/tests/kernels/*/*families.cpp ${root}/tests/kernels/*/*judge.cpp)
add_executable(volley_same_bits_rows EXCLUDE_FROM_ALL ../write_rows.cpp ../sample_file.cpp
               ../../harness/family_samples.cpp ../../harness/rows.cpp ${family_sources})
volley_strict(volley_same_bits_rows)
target_compile_definitions(volley_same_bits_rows PRIVATE VOLLEY_SOURCE_DIR="${root}")
target_include_directories(volley_same_bits_rows PRIVATE ${root} ${root}/kernels/src)
target_link_libraries(volley_same_bits_rows PRIVATE volley::volley)
