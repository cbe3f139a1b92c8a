isomarch_module(gpu
    SOURCES buffer.cpp commands.cpp context.cpp driver_room.cpp program.cpp readback.cpp
            texture.cpp timeline.cpp
    PUBLIC isomarch::base
    PRIVATE fmt::fmt-header-only glm::glm)
