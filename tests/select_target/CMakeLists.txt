find_package(Threads REQUIRED)
volley_add_test(volley_select_target_tests battles.cpp select_target_test.cpp)
target_link_libraries(volley_select_target_tests PRIVATE Threads::Threads)

# The linker can put a counter in front of malloc only for code that it links itself.
get_target_property(library_type volley TYPE)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND library_type STREQUAL "STATIC_LIBRARY")
  target_sources(volley_select_target_tests PRIVATE memory_test.cpp)
  target_link_options(volley_select_target_tests PRIVATE LINKER:--wrap=malloc,--wrap=free)
endif()

# The time goes into the library, so optimising these further would only slow the build.
if(NOT MSVC)
  target_compile_options(volley_select_target_tests PRIVATE -O1)
endif()
