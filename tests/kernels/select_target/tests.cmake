# These tests try every pair.
if(NOT MSVC)
  target_compile_options(${tests} PRIVATE -O1)
endif()

# The linker can put a counter in front of malloc only for code that it links itself.
get_target_property(library_type volley TYPE)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND library_type STREQUAL "STATIC_LIBRARY")
  target_link_options(${tests} PRIVATE LINKER:--wrap=malloc,--wrap=free)
else()
  set_source_files_properties(${folder}/memory_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
