#pragma once

#include <string_view>

namespace isomarch::gpu {

/// With too little memory to spare, NVIDIA's OpenGL hangs, or fails to compile and gives no reason.
bool has_room_for_hardware();
/// Throws otherwise.
void require_room_for_hardware();

/// With too little memory to spare, Mesa's software drivers fail to load, or crash once they have.
bool has_room_for_software();
/// Throws otherwise, naming the API.
void require_room_for_software(std::string_view api);

} // namespace isomarch::gpu
