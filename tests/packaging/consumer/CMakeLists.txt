# A user's project. scripts/test-packaging copies it out of the checkout and builds it against each
# form of Volley, with LANGUAGES set to C, or to C and CXX.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES ${LANGUAGES})
enable_testing()

if(DEFINED GIT_URL)
  include(FetchContent)
  FetchContent_Declare(volley GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(volley)
elseif(DEFINED SUBDIRECTORY)
  add_subdirectory(${SUBDIRECTORY} volley)
else()
  find_package(volley 0.1 REQUIRED)
endif()

add_executable(main_job_c main_job.c)
set_target_properties(main_job_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(main_job_c PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(main_job_c PRIVATE volley::volley)
add_test(NAME main_job_c COMMAND main_job_c)

if(CXX IN_LIST LANGUAGES)
  # It asks for C++14, which volley::volley must raise to 17 and no further.
  add_executable(main_job_cpp main_job.cpp)
  set_target_properties(main_job_cpp PROPERTIES CXX_STANDARD 14 CXX_EXTENSIONS OFF)
  target_compile_options(main_job_cpp PRIVATE -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic
                                              -Werror)
  target_link_libraries(main_job_cpp PRIVATE volley::volley)
  add_test(NAME main_job_cpp COMMAND main_job_cpp)
endif()
