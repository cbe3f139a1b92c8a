#pragma once

#include <isomarch/context.hpp>
#include <isomarch/mesh.hpp>

#include <memory>

namespace isomarch {

/// A copy of a mesh on its way from the GPU. Later extractions do not affect it, and it may outlive
/// the surface that it came from.
class MeshReadback {
public:
    MeshReadback(MeshReadback&& other) noexcept;
    MeshReadback& operator=(MeshReadback&& other) noexcept;
    ~MeshReadback();

    /// Whether `get` would return without waiting. Never waits itself.
    bool ready() const;
    /// The mesh in world space, with one vertex per crossed edge whatever the method.
    Mesh get() const;

private:
    friend detail::Access;
    struct State;
    explicit MeshReadback(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace isomarch
