volley_need_gtest()
include(GoogleTest)

# A GoogleTest program with one CTest entry for each test.
function(volley_add_test name)
  add_executable(${name} ${ARGN})
  volley_strict(${name})
  target_link_libraries(${name} PRIVATE volley_support GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE VOLLEY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(directory ${suite} DIRECTORY)
  add_subdirectory(${directory})
endforeach()
