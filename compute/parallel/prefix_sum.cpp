#include <isomarch/prefix_sum.hpp>

#include "compute/base/fail.hpp"
#include "compute/base/pieces.hpp"
#include "compute/gl/scope.hpp"
#include "compute/parallel/layout.hpp"
#include "compute/parallel/scan_segments.comp.hpp"
#include "compute/parallel/sum_segments.comp.hpp"

#include <algorithm>

namespace isomarch {
namespace {

constexpr std::size_t value_bytes = sizeof(GLuint);

void validate(const gl::Api& gl, std::string_view role, const BufferSlice& slice) {
    if (gl.IsBuffer(slice.buffer) == GL_FALSE)
        fail(ErrorCode::invalid_argument, "the {}, {}, names no buffer in this context", role,
             slice.buffer);
    if (slice.offset % value_bytes != 0 || slice.size % value_bytes != 0)
        fail(ErrorCode::invalid_argument,
             "the {}'s offset and size are in bytes and must be multiples of 4, not {} and {}",
             role, slice.offset, slice.size);
    GLint64 stored = 0;
    gl.GetNamedBufferParameteri64v(slice.buffer, GL_BUFFER_SIZE, &stored);
    if (slice.size > std::size_t(stored) || slice.offset > std::size_t(stored) - slice.size)
        fail(ErrorCode::invalid_argument,
             "the {}'s {} bytes at offset {} do not fit in its buffer of {}", role, slice.size,
             slice.offset, stored);
}

void validate(const gl::Api& gl, const BufferSlice& input, const BufferSlice& output) {
    validate(gl, "input", input);
    validate(gl, "output", output);
    if (input.size != output.size)
        fail(ErrorCode::invalid_argument, "the input has {} bytes, but the output has {}",
             input.size, output.size);
    const auto [lower, upper] = std::minmax(input.offset, output.offset);
    if (input.buffer == output.buffer && lower != upper && upper - lower < input.size)
        fail(ErrorCode::invalid_argument,
             "the input and output overlap; make them the same or keep them apart");
}

/// As much of a slice as one storage block reaches, from an offset that any device can bind.
struct Piece {
    Piece(const BufferSlice& slice, std::size_t start, std::size_t size) {
        const std::size_t excess = (slice.offset + start) % gl::range_alignment;
        range = {slice.buffer, slice.offset + start - excess, excess + size};
        skipped_values = GLuint(excess / value_bytes);
    }

    gl::BufferRange range;
    GLuint skipped_values;
};

} // namespace

struct PrefixSum::State {
    explicit State(Context owner) : context(std::move(owner)) { sums.clear(); }

    void run_piece(gl::Scope& scope, const Piece& input, const Piece& output, GLuint value_count,
                   bool is_first) const {
        const GLuint tiles = pieces_covering(value_count, parallel::values_per_tile);
        const GLuint values_per_segment =
            pieces_covering(tiles, parallel::max_segments) * parallel::values_per_tile;
        sum.set("is_first_piece", GLuint(is_first));
        scan.set("output_skip", output.skipped_values);
        // A block must hold one element, even if none is read.
        const auto as_quads = [&](const Piece& piece) {
            return piece.range.size < 4 * value_bytes ? sums.whole() : piece.range;
        };
        scope.provide({{"InputQuads", as_quads(input)},
                       {"InputValues", input.range},
                       {"OutputQuads", as_quads(output)},
                       {"OutputValues", output.range},
                       {"Sums", sums.whole()}});
        for (const gl::Program* pass : {&sum, &scan}) {
            pass->set("value_count", value_count);
            pass->set("values_per_segment", values_per_segment);
            pass->set("input_skip", input.skipped_values);
            scope.gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
            scope.dispatch(*pass, {pieces_covering(value_count, values_per_segment), 1, 1});
        }
    }

    Context context;
    gl::Device& device = gl::device_of(context);
    const gl::Program& sum =
        gl::compute_program(device, "sum_segments", shaders::sum_segments_comp);
    const gl::Program& scan =
        gl::compute_program(device, "scan_segments", shaders::scan_segments_comp);
    gl::Buffer sums{device, "segment totals", (2 + parallel::max_segments) * value_bytes};
};

PrefixSum::PrefixSum(const Context& context) : state_(std::make_unique<State>(context)) {}

PrefixSum::PrefixSum(PrefixSum&& other) noexcept = default;
PrefixSum& PrefixSum::operator=(PrefixSum&& other) noexcept = default;
PrefixSum::~PrefixSum() = default;

void PrefixSum::run(const BufferSlice& input, const BufferSlice& output) {
    gl::Scope scope(state_->device);
    validate(scope.gl, input, output);
    if (input.size == 0)
        state_->sums.clear();

    // One step of alignment is left for the bytes that a piece skips.
    const std::size_t steps = state_->device.limits.storage_block_bytes / gl::range_alignment;
    const std::size_t piece_size = (steps - 1) * gl::range_alignment;
    for (std::size_t start = 0; start < input.size; start += piece_size) {
        const std::size_t size = std::min(piece_size, input.size - start);
        state_->run_piece(scope, {input, start, size}, {output, start, size},
                          GLuint(size / value_bytes), start == 0);
    }
    scope.gl.MemoryBarrier(parallel::any_buffer_use);
}

BufferSlice PrefixSum::total() const {
    return {state_->sums.name(), 0, value_bytes};
}

} // namespace isomarch
