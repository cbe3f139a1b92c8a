#pragma once

#include <isomarch/buffer_slice.hpp>
#include <isomarch/context.hpp>

#include <memory>

namespace isomarch {

/// Exclusive prefix sums of 32-bit integers in the host's own buffers. Sums wrap at 2^32.
class PrefixSum {
public:
    /// Compiles the shaders, and takes 16 KiB of GPU memory, which serves every length.
    explicit PrefixSum(const Context& context);
    PrefixSum(PrefixSum&& other) noexcept;
    PrefixSum& operator=(PrefixSum&& other) noexcept;
    ~PrefixSum();

    /// Writes to each place of `output` the sum of the values before that place in `input`. Issues
    /// the barriers for reading what shaders wrote before, and for any use of the results after.
    /// Never waits or allocates.
    ///
    /// The slices may exceed a storage block. Throws unless they are of one size, lie within their
    /// buffers, and are the same or apart. Offsets and size are multiples of 4; offsets that are
    /// multiples of 16 are faster.
    void run(const BufferSlice& input, const BufferSlice& output);

    /// Where each run leaves the sum of all its input: one `uint`, in a buffer of this object that
    /// never moves. It can be bound as a storage block, copied or read.
    BufferSlice total() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace isomarch
