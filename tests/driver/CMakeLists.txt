file(GLOB sources CONFIGURE_DEPENDS *.cpp)
volley_add_test(volley_driver_tests ${sources})
find_package(Threads REQUIRED)
target_link_libraries(volley_driver_tests PRIVATE volley_harness Threads::Threads)
# GoogleTest's headers are then compiled once.
set_target_properties(volley_driver_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT MSVC)
  target_compile_options(volley_driver_tests PRIVATE -Og)
endif()

if(VOLLEY_OPENMP)
  find_package(OpenMP COMPONENTS CXX)
endif()
if(VOLLEY_OPENMP AND OpenMP_CXX_FOUND)
  target_link_libraries(volley_driver_tests PRIVATE OpenMP::OpenMP_CXX)
endif()

# A shared library does not export it.
target_sources(volley_driver_tests PRIVATE ${PROJECT_SOURCE_DIR}/kernels/src/threads/quota.cpp)
set_source_files_properties(${PROJECT_SOURCE_DIR}/kernels/src/threads/quota.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
