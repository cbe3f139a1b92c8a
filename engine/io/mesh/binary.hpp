#pragma once

#include "engine/io/mesh/encoder.hpp"

#include <bit>
#include <cstring>

// What the formats of little-endian 32-bit floats share.

namespace isomarch::io {

static_assert(std::endian::native == std::endian::little,
              "records are written as they lie in memory");

/// Appends packed values to a file, in large blocks.
class Records {
public:
    explicit Records(OutputFile& file) : file_(file) {}

    template <typename... Values>
    void put(const Values&... values) {
        if (used_ + (sizeof values + ...) > block_.size())
            flush();
        ((std::memcpy(&block_[used_], &values, sizeof values), used_ += sizeof values), ...);
    }
    void flush() {
        file_.append(std::span(block_).first(used_));
        used_ = 0;
    }

private:
    OutputFile& file_;
    std::vector<std::byte> block_ = std::vector<std::byte>(1 << 18);
    std::size_t used_ = 0;
};

/// A piece's positions as they are written. Counts those that merge in the report, and throws if
/// one is beyond the range of a float.
std::vector<Float3> float_positions(const Mesh& piece, Export& out);

/// Appends each position, its normal if the piece has normals, and what `put_more` puts for it.
template <typename PutMore>
void put_vertices(Records& records, const std::vector<Float3>& positions, const Mesh& piece,
                  const PutMore& put_more) {
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        records.put(positions[vertex]);
        if (!piece.normals.empty())
            records.put(piece.normals[vertex]);
        put_more(vertex);
    }
}

} // namespace isomarch::io
