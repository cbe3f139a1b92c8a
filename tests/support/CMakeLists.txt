add_library(isomarch_test_support STATIC mesh_checks.cpp reference_mesher.cpp volumes.cpp)
isomarch_configure(isomarch_test_support)
target_link_libraries(isomarch_test_support PUBLIC isomarch::core glm::glm fmt::fmt)

add_library(isomarch_test_gpu STATIC gpu.cpp guaranteed_limits.cpp)
isomarch_configure(isomarch_test_gpu)
target_link_libraries(isomarch_test_gpu PUBLIC isomarch::isomarch isomarch_glad isomarch_test_support)
