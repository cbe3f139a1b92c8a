#include <isomarch/prefix_sum.hpp>

#include "compute/base/fail.hpp"
#include "compute/base/pieces.hpp"
#include "compute/gpu/device.hpp"
#include "compute/parallel/layout.hpp"
#include "compute/parallel/scan_segments.comp.hpp"
#include "compute/parallel/sum_segments.comp.hpp"

#include <algorithm>

namespace isomarch {
namespace {

constexpr std::size_t value_bytes = sizeof(std::uint32_t);

using Piece = gpu::BindableRange;

void validate(const gpu::BufferRange& input, const gpu::BufferRange& output) {
    if (input.size != output.size)
        fail(ErrorCode::invalid_argument, "the input has {} bytes, but the output has {}",
             input.size, output.size);
    const auto [lower, upper] = std::minmax(input.offset, output.offset);
    if (input.buffer == output.buffer && lower != upper && upper - lower < input.size)
        fail(ErrorCode::invalid_argument,
             "the input and output overlap; make them the same or keep them apart");
}

} // namespace

struct PrefixSum::State {
    explicit State(Context owner) : context(std::move(owner)) { sums.clear(); }

    void run_piece(gpu::Commands& commands, const Piece& input, const Piece& output,
                   std::uint32_t value_count, bool is_first) const {
        const std::uint32_t tiles = pieces_covering(value_count, parallel::values_per_tile);
        const std::uint32_t values_per_segment =
            pieces_covering(tiles, parallel::max_segments) * parallel::values_per_tile;
        sum.set("is_first_piece", std::uint32_t(is_first));
        scan.set("output_skip", output.skipped_words);
        // A block must hold one element, even if none is read.
        const auto as_quads = [&](const Piece& piece) {
            return piece.range.size < 4 * value_bytes ? sums.whole() : piece.range;
        };
        commands.provide({{"InputQuads", as_quads(input)},
                          {"InputValues", input.range},
                          {"OutputQuads", as_quads(output)},
                          {"OutputValues", output.range},
                          {"Sums", sums.whole()}});
        for (const gpu::Program* pass : {&sum, &scan}) {
            pass->set("value_count", value_count);
            pass->set("values_per_segment", values_per_segment);
            pass->set("input_skip", input.skipped_words);
            commands.barrier(gpu::Use::storage);
            commands.dispatch(*pass, {pieces_covering(value_count, values_per_segment), 1, 1});
        }
    }

    Context context;
    gpu::Device& device = gpu::device_of(context);
    const gpu::Program& sum =
        gpu::compute_program(device, "sum_segments", shaders::sum_segments_comp);
    const gpu::Program& scan =
        gpu::compute_program(device, "scan_segments", shaders::scan_segments_comp);
    gpu::Buffer sums{device, "segment totals", (2 + parallel::max_segments) * value_bytes};
};

PrefixSum::PrefixSum(const Context& context) : state_(std::make_unique<State>(context)) {}

PrefixSum::PrefixSum(PrefixSum&& other) noexcept = default;
PrefixSum& PrefixSum::operator=(PrefixSum&& other) noexcept = default;
PrefixSum::~PrefixSum() = default;

void PrefixSum::run(const BufferSlice& input, const BufferSlice& output) {
    const auto commands = state_->device.record();
    const gpu::BufferRange from = gpu::checked_range(state_->device, input, "input");
    const gpu::BufferRange to = gpu::checked_range(state_->device, output, "output");
    validate(from, to);
    if (input.size == 0)
        state_->sums.clear();

    // One step of alignment is left for the bytes that a piece skips.
    const std::size_t steps = state_->device.limits.storage_block_bytes / gpu::range_alignment;
    const std::size_t piece_size = (steps - 1) * gpu::range_alignment;
    for (std::size_t start = 0; start < input.size; start += piece_size) {
        const std::size_t size = std::min(piece_size, input.size - start);
        state_->run_piece(*commands, Piece(from.part(start, size)), Piece(to.part(start, size)),
                          std::uint32_t(size / value_bytes), start == 0);
    }
    commands->barrier(gpu::Use::any_of_buffer);
}

BufferSlice PrefixSum::total() const {
    return gpu::to_slice(state_->device, state_->sums.range(0, value_bytes));
}

} // namespace isomarch
