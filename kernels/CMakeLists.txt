volley_need_xsimd()

file(GLOB batch_sources CONFIGURE_DEPENDS src/batch/*.cpp src/index/*.cpp src/threads/*.cpp)
file(GLOB solve_sources CONFIGURE_DEPENDS src/solve/*/*.cpp)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Ordering its long passes before registers are assigned makes ballistic about 5% faster.
  set_source_files_properties(src/solve/ballistic/ballistic.cpp
                              PROPERTIES COMPILE_OPTIONS "-fschedule-insns;-fsched-pressure")
endif()

# Without exceptions and RTTI the library needs no C++ runtime, so a C program links it as it is.
function(volley_library_settings target)
  volley_strict(${target})
  target_include_directories(${target} PRIVATE include src)
  set_target_properties(
    ${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                         VISIBILITY_INLINES_HIDDEN ON INTERPROCEDURAL_OPTIMIZATION OFF
                         UNITY_BUILD OFF)
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${VOLLEY_ASSERTIONS}>:VOLLEY_ASSERTIONS>)
  if(NOT MSVC)
    # Optimised in every configuration: unoptimised lanes are a hundred times slower, and a game's
    # debug build has the same frame to fill.
    target_compile_options(${target} PRIVATE -O2 -fno-lto -fno-exceptions -fno-rtti)
  endif()
endfunction()

add_library(volley ${batch_sources} src/isa/detect.cpp)
add_library(volley::volley ALIAS volley)
volley_library_settings(volley)
target_include_directories(volley INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(volley PRIVATE VOLLEY_VERSION="${PROJECT_VERSION}")
set_target_properties(volley PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
                                        DEFINE_SYMBOL VOLLEY_BUILDING_SHARED)

volley_link_runtime(volley)
volley_export_only_c_abi(volley)
volley_require_cxx17(volley)

# Compiles the solves for one instruction set, with the flags given after its name.
function(volley_add_isa isa)
  if(VOLLEY_ISAS AND NOT isa IN_LIST VOLLEY_ISAS AND NOT isa STREQUAL "portable")
    return()
  endif()
  string(TOUPPER ${isa} upper)
  set(target volley_${isa})
  add_library(${target} OBJECT ${solve_sources} src/isa/entry_points.cpp src/isa/stage.cpp)
  volley_library_settings(${target})
  target_include_directories(${target} SYSTEM PRIVATE ${VOLLEY_XSIMD_INCLUDE_DIR})
  # Renaming xsimd's namespace keeps the linker from sharing its inline functions between ISAs, or
  # with a consumer's own xsimd.
  target_compile_definitions(${target} PRIVATE VOLLEY_TARGET=${isa} VOLLEY_TARGET_${upper}
                                               xsimd=volley_${isa}_xsimd)
  target_compile_options(${target} PRIVATE ${ARGN})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 reports its own intrinsics' deliberately undefined registers.
    target_compile_options(${target} PRIVATE -Wno-uninitialized -Wno-maybe-uninitialized)
  endif()
  target_sources(volley PRIVATE $<TARGET_OBJECTS:${target}>)
  target_compile_definitions(volley PRIVATE VOLLEY_HAS_${upper})
  set_property(TARGET volley APPEND PROPERTY VOLLEY_BUILT_ISAS ${isa})
endfunction()

# Ask the compiler: CMAKE_SYSTEM_PROCESSOR names the host under many toolchains.
include(CheckCXXSourceCompiles)
function(volley_check_architecture result condition)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles("#if !(${condition})\n#error\n#endif\nint main() {}" ${result})
endfunction()
volley_check_architecture(VOLLEY_IS_X86_64 "defined(__x86_64__) || defined(_M_X64)")
volley_check_architecture(VOLLEY_IS_ARM64 "defined(__aarch64__) || defined(_M_ARM64)")

volley_add_isa(portable)
if(VOLLEY_IS_X86_64 AND MSVC)
  volley_add_isa(sse2)
  volley_add_isa(avx2 /arch:AVX2)
  volley_add_isa(avx512 /arch:AVX512)
elseif(VOLLEY_IS_X86_64)
  volley_add_isa(sse2)
  volley_add_isa(avx2 -mavx2 -mpopcnt -mtune=haswell)
  volley_add_isa(avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl -mpopcnt)
elseif(VOLLEY_IS_ARM64)
  volley_add_isa(neon)
endif()
