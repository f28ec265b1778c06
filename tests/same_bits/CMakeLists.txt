# Two programs, so that scripts/same-bits need not compile the families in each configuration.
add_executable(volley_same_bits_rows write_rows.cpp sample_file.cpp)
add_executable(volley_same_bits check.cpp sample_file.cpp)
foreach(program volley_same_bits_rows volley_same_bits)
  volley_strict(${program})
  target_link_libraries(${program} PRIVATE volley_harness)
endforeach()

set(rows ${CMAKE_CURRENT_BINARY_DIR}/rows.bin)
add_test(NAME SameBits.Rows COMMAND volley_same_bits_rows ${rows})
add_test(NAME SameBits.Hashes COMMAND volley_same_bits ${rows} ${CMAKE_CURRENT_SOURCE_DIR}/hashes.txt)
set_tests_properties(SameBits.Rows PROPERTIES FIXTURES_SETUP same_bits_rows)
set_tests_properties(SameBits.Hashes PROPERTIES FIXTURES_REQUIRED same_bits_rows)
