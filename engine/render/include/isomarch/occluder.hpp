#pragma once

#include <isomarch/extract_options.hpp>
#include <isomarch/field.hpp>

#include <memory>

namespace isomarch {

/// A blurred copy of a field's inside, from which a Renderer takes soft shadows and ambient
/// occlusion; see Style. It is empty at first. No call waits for the GPU.
class Occluder {
public:
    explicit Occluder(const Context& context);
    Occluder(Occluder&& other) noexcept;
    Occluder& operator=(Occluder&& other) noexcept;
    ~Occluder();

    /// Follows the `level` and `inside` of an extraction. The field, of the same context, is not
    /// needed afterwards.
    void update(const Field& field, const ExtractOptions& options = {});

private:
    friend detail::Access;
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace isomarch
