isomarch_module(gpu
    SOURCES buffer.cpp commands.cpp context.cpp program.cpp readback.cpp software_driver.cpp
            texture.cpp timeline.cpp
    PUBLIC isomarch::base
    PRIVATE fmt::fmt-header-only glm::glm)
