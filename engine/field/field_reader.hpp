#pragma once

#include "compute/gpu/commands.hpp"

#include <isomarch/extract_options.hpp>
#include <isomarch/field.hpp>

#include <string>
#include <string_view>

namespace isomarch {

/// A compute shader that includes compute/march/common/samples.glsl, and so sees a field's samples,
/// size, level and inside as an extraction does.
class FieldReader {
public:
    /// Unless it `reads_values`, it only asks whether samples are inside.
    FieldReader(Context context, std::string name, std::string_view source,
                bool reads_values = true);

    /// Binds the field, and returns the shader as compiled for its samples.
    const gpu::Program& bind(gpu::Commands& commands, const Field& field,
                             const ExtractOptions& options);

private:
    Context context_;
    std::string name_;
    std::string_view source_;
    bool reads_values_;
    gpu::ParameterBuffer job_;
};

} // namespace isomarch
