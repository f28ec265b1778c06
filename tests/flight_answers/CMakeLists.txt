# Known answers for flight, ballistic, crossing, approach and roots, and tests of their judges.
volley_add_test(volley_flight_answer_tests known_answers_test.cpp edge_rows_test.cpp judges_test.cpp)
target_link_libraries(volley_flight_answer_tests PRIVATE volley_judge)
