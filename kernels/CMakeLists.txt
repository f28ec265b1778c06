if(NOT EMSCRIPTEN)
  volley_need_xsimd()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/architectures.cmake)

file(GLOB batch_sources CONFIGURE_DEPENDS src/batch/*.cpp src/index/*.cpp src/threads/*.cpp)
file(GLOB solve_sources CONFIGURE_DEPENDS src/block/*.cpp src/solve/*/*.cpp)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT MINGW)
  # Ordering its long passes before registers are assigned makes ballistic about 5% faster, and
  # the steps through air 2%.
  set_source_files_properties(src/solve/ballistic/ballistic.cpp src/block/steps.cpp
                              PROPERTIES COMPILE_OPTIONS "-fschedule-insns;-fsched-pressure")
endif()

if(MSVC)
  # The checks of a Debug build cannot be combined with /O2. This changes only this folder's flags.
  foreach(flags CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_DEBUG)
    string(REGEX REPLACE "(^| )[-/](RTC[1csu]+|Od|Ob0)" "" ${flags} "${${flags}}")
  endforeach()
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
  # Optimised in every configuration: unoptimised lanes are a hundred times slower and overrun the
  # promised stack, and a game's debug build has the same frame to fill.
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -O2 -fno-lto -fno-exceptions -fno-rtti)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    target_compile_options(${target} PRIVATE /O2 /Ob2 /clang:-fno-lto)
  else()
    target_compile_options(${target} PRIVATE /O2 /Ob2 /GL-)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND VOLLEY_IS_X86_64)
    # Windows aligns the stack to 16 bytes, and GCC spills AVX registers as if to 32 (bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    # There GCC also trusts that a template leaves alone the registers that this file's copy of it
    # does, though the linker may keep another file's.
    target_compile_options(${target} PRIVATE -fno-ipa-ra)
  endif()
endfunction()

add_library(volley ${batch_sources} src/isa/detect.cpp)
add_library(volley::volley ALIAS volley)
volley_library_settings(volley)
target_include_directories(volley INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(volley PRIVATE VOLLEY_VERSION="${PROJECT_VERSION}")
set_target_properties(volley PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
                                        DEFINE_SYMBOL VOLLEY_BUILDING_SHARED)

if(WIN32 AND BUILD_SHARED_LIBS)
  # volley.dll from MinGW too: the name that C# and the engines load.
  set_target_properties(volley PROPERTIES PREFIX "")
  volley_no_runtime_dlls(volley)
elseif(ANDROID AND BUILD_SHARED_LIBS)
  # Devices with pages of 16 KiB refuse a library that is aligned to less.
  target_link_options(volley PRIVATE LINKER:-z,max-page-size=16384)
endif()

volley_link_runtime(volley)
volley_export_only_c_abi(volley)
volley_require_cxx17(volley)

# Compiles the solves for one instruction set, of this architecture or of any, with the further flags.
function(volley_add_isa isa architecture)
  if(VOLLEY_ISAS AND NOT isa IN_LIST VOLLEY_ISAS AND NOT isa STREQUAL "portable")
    return()
  endif()
  string(TOUPPER ${isa} upper)
  set(target volley_${isa})
  set(sources ${solve_sources} src/isa/entry_points.cpp src/isa/stage.cpp)
  set(flags ${ARGN})
  if(volley_is_universal AND architecture)
    volley_keep_to_slice(${architecture} sources flags)
  endif()
  add_library(${target} OBJECT ${sources})
  volley_library_settings(${target})
  target_include_directories(${target} SYSTEM PRIVATE ${VOLLEY_XSIMD_INCLUDE_DIR})
  # Renaming xsimd's namespace keeps the linker from sharing its inline functions between ISAs, or
  # with a consumer's own xsimd.
  target_compile_definitions(${target} PRIVATE VOLLEY_TARGET=${isa} VOLLEY_TARGET_${upper}
                                               xsimd=volley_${isa}_xsimd)
  target_compile_options(${target} PRIVATE ${flags})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 reports its own intrinsics' deliberately undefined registers.
    target_compile_options(${target} PRIVATE -Wno-uninitialized -Wno-maybe-uninitialized)
  endif()
  target_sources(volley PRIVATE $<TARGET_OBJECTS:${target}>)
  target_compile_definitions(volley PRIVATE VOLLEY_HAS_${upper})
  set_property(TARGET volley APPEND PROPERTY VOLLEY_BUILT_ISAS ${isa})
endfunction()

volley_add_isa(portable "")
if(VOLLEY_IS_X86_64)
  volley_add_isa(sse2 x86_64)
  if(MSVC)
    volley_add_isa(avx2 x86_64 /arch:AVX2)
    volley_add_isa(avx512 x86_64 /arch:AVX512)
  else()
    volley_add_isa(avx2 x86_64 -mavx2 -mpopcnt -mtune=haswell)
    volley_add_isa(avx512 x86_64 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl -mpopcnt)
  endif()
endif()
# MSVC's NEON types are all one type, which the lanes' overloads could not tell apart.
if(VOLLEY_IS_ARM64 AND NOT CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  volley_add_isa(neon arm64)
endif()
if(EMSCRIPTEN)
  volley_add_isa(simd128 "" -msimd128)
endif()
