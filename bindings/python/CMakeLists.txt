find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(
  COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_package_dir
  OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED HINTS ${nanobind_package_dir})

nanobind_add_module(volley_python NB_SUPPRESS_WARNINGS core.cpp)
volley_warnings(volley_python)
set_target_properties(volley_python PROPERTIES OUTPUT_NAME _core)
target_include_directories(volley_python PRIVATE ${PROJECT_SOURCE_DIR}/kernels/src)
target_link_libraries(volley_python PRIVATE volley::volley)

if(SKBUILD)
  install(TARGETS volley_python LIBRARY DESTINATION volley)
endif()
