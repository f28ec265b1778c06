volley_add_test(volley_abi_tests abi_test.cpp)

# The public headers as the most restrictive engines compile them.
volley_add_test(volley_api_tests cpp_api_test.cpp foreign_types_test.cpp)
set_target_properties(volley_api_tests PROPERTIES CXX_STANDARD 17)
if(NOT MSVC)
  target_compile_options(volley_abi_tests PRIVATE -O0)
  target_compile_options(volley_api_tests PRIVATE -O1 -fno-exceptions -Wpedantic -Wconversion
                                                  -Wsign-conversion)
endif()
