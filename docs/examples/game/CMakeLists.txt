add_executable(game colliders.cpp main.cpp)
target_include_directories(game PRIVATE ..)
target_link_libraries(game PRIVATE host isomarch::isomarch isomarch::io)
