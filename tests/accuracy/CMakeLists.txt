find_package(Threads REQUIRED)
add_executable(volley_accuracy accuracy_main.cpp)
volley_strict(volley_accuracy)
target_link_libraries(volley_accuracy PRIVATE volley_judge Threads::Threads)
