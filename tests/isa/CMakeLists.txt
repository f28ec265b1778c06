volley_need_xsimd()
get_target_property(isas volley VOLLEY_BUILT_ISAS)

volley_add_test(volley_lanes_tests lanes_test.cpp)
foreach(isa ${isas})
  # The lane operations, compiled exactly as this instruction set's solves are.
  add_library(volley_lanes_${isa} OBJECT lane_operations.cpp)
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS CXX_STANDARD INCLUDE_DIRECTORIES)
    get_target_property(value volley_${isa} ${property})
    if(value)
      set_property(TARGET volley_lanes_${isa} PROPERTY ${property} ${value})
    endif()
  endforeach()
  target_include_directories(volley_lanes_${isa} SYSTEM PRIVATE ${VOLLEY_XSIMD_INCLUDE_DIR})
  target_link_libraries(volley_lanes_tests PRIVATE volley_lanes_${isa})
  string(TOUPPER ${isa} upper)
  target_compile_definitions(volley_lanes_tests PRIVATE VOLLEY_HAS_${upper})

  if(CMAKE_NM AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    add_test(NAME Symbols.${isa}
             COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DISA=${isa}
                     "-DOBJECTS=$<TARGET_OBJECTS:volley_${isa}>" -P
                     ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.cmake)
  endif()
endforeach()
