# Checks the OBJECTS compiled for one ISA with the program NM:
# - The linker keeps one copy of an inline function. Unless its name has the ISA in it, an AVX copy
#   could end up being called on a CPU without AVX.
# - Start-up code would run on every CPU.
# - libm's results differ between systems, so of the C library only memory functions may be called.
execute_process(COMMAND ${NM} --portability ${OBJECTS} OUTPUT_VARIABLE listing
                COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" lines "${listing}")

set(own "6volley[0-9]+${ISA}|volley_${ISA}_xsimd")
set(toolchain "^_GLOBAL_OFFSET_TABLE_|^__(stack_chk_|assert_fail|[atm]san_|ubsan_|sanitizer_|gcov_)")
set(memory "^(__)?(mem(cpy|move|set|cmp)|bcmp)(_chk)? ")
set(own_functions 0)
foreach(line ${lines})
  if(line MATCHES "^_GLOBAL__sub_I_[^0]")
    list(APPEND faults "runs at start-up: ${line}")
  elseif(line MATCHES "${own}")
    math(EXPR own_functions "${own_functions} + 1")
  elseif(line MATCHES "^[^ ]+ [TW] ")
    list(APPEND faults "may be shared with other code: ${line}")
  elseif(line MATCHES "^[^ ]+ U" AND NOT line MATCHES "^_ZN6volley|${memory}|${toolchain}")
    list(APPEND faults "is called from outside: ${line}")
  endif()
endforeach()

if(own_functions EQUAL 0)
  message(FATAL_ERROR "found no symbol of ${ISA}")
elseif(faults)
  list(JOIN faults "\n" faults)
  message(FATAL_ERROR "${faults}")
endif()
