# The flight model against engines' own stepping. The library depends on neither engine.
volley_add_test(volley_engine_tests firing_range.cpp runs_test.cpp stepping_test.cpp)
target_link_libraries(volley_engine_tests PRIVATE volley_judge)

function(volley_skip_engine name package)
  message(STATUS "volley: ${name} was not found (${package}), so its tests are skipped")
  add_test(NAME ${name}.IsNotInstalled COMMAND ${CMAKE_COMMAND} -E echo "install ${package}")
  set_tests_properties(${name}.IsNotInstalled PROPERTIES SKIP_REGULAR_EXPRESSION "install")
endfunction()

find_package(Bullet QUIET)
if(BULLET_FOUND)
  target_sources(volley_engine_tests PRIVATE bullet_test.cpp)
  target_include_directories(volley_engine_tests SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(
    volley_engine_tests PRIVATE ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY}
                                ${BULLET_MATH_LIBRARY})
else()
  volley_skip_engine(Bullet libbullet-dev)
endif()

find_package(box2d 2.4 CONFIG QUIET)
if(box2d_FOUND AND box2d_VERSION VERSION_LESS 3)
  target_sources(volley_engine_tests PRIVATE box2d_test.cpp)
  target_link_libraries(volley_engine_tests PRIVATE box2d::box2d)
else()
  volley_skip_engine(Box2D libbox2d-dev)
endif()
