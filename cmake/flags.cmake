# Settings for Volley's own targets. All are private: nothing here reaches a consumer.

function(volley_warnings target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON
                                             CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 $<$<BOOL:${VOLLEY_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow
                                             $<$<BOOL:${VOLLEY_WERROR}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
    # GCC 12 wrongly reports `"text" + std::string`, depending on what it inlines.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# Warnings, and IEEE arithmetic as written. These flags follow a parent project's, so they undo its
# -ffast-math and the fused multiply-adds of its -march=native.
function(volley_strict target)
  volley_warnings(${target})
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
      # Clang warns that these override the parent's, under a name that changes between versions.
      target_compile_options(${target} PRIVATE -Wno-unknown-warning-option -Wno-overriding-t-option
                                               -Wno-overriding-option)
    endif()
  endif()
endfunction()
