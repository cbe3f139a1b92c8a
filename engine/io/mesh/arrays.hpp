#pragma once

#include "engine/io/mesh/encoder.hpp"

#include <deque>

namespace isomarch::io {

/// For the formats that have one array after another. Each waits in a spool.
class ArrayEncoder : public Encoder {
public:
    void add(const Mesh& piece) override;

protected:
    explicit ArrayEncoder(Export& described) : out(described) {
        for (std::size_t i = 0; i < out.attributes.size(); ++i)
            attributes.emplace_back(out.path);
    }

    template <typename T>
    static void append(OutputFile& spool, const std::vector<T>& values) {
        spool.append(std::as_bytes(std::span(values)));
    }

    Export& out;
    /// Floats, and 32-bit numbers of vertices.
    OutputFile positions{out.path};
    OutputFile triangles{out.path};
    /// Floats, in the order of `Export::attributes`.
    std::deque<OutputFile> attributes;
};

} // namespace isomarch::io
