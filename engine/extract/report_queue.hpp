#pragma once

#include "compute/gl/fence.hpp"
#include "compute/march/common/pipeline.hpp"
#include "engine/extract/mesh_copy.hpp"

#include <isomarch/grid.hpp>

#include <deque>
#include <optional>

namespace isomarch {

/// Brings back what a surface's extractions found, without a wait or a copy: the GPU writes each
/// report into mapped memory, over a blank. A fence after each would stall the GPU for as long as a
/// small extraction takes, so there is one only when the host asks or is far ahead.
class ReportQueue {
public:
    explicit ReportQueue(gl::Device& device);

    /// Where the next extraction is to write. Call `submit` once it is issued.
    gl::BufferRange next_slot();
    void submit(const Grid& grid);

    /// Takes in the reports that have arrived.
    void poll();
    /// Also makes sure that the others will.
    void request();
    void wait();

    bool is_waiting() const { return !pending_.empty(); }
    const march::Report& latest() const { return latest_; }
    /// Of the newest extraction that is not known to have lacked room.
    const Grid& drawn_grid() const { return is_waiting() ? pending_.back().grid : settled_grid_; }
    /// Of the newest extraction that is known to have had room.
    const Grid& settled_grid() const { return settled_grid_; }
    /// The extractions not yet reported on, oldest first.
    std::vector<UnsettledMesh> unsettled() const;

private:
    struct Slot {
        gl::BufferRange range;
        std::span<GLuint> words;
    };
    struct Pending {
        Slot slot;
        Grid grid;
        std::optional<gl::Fence> fence{};
    };

    void add_slots();
    std::size_t count_arrived() const;

    gl::Device* device_;
    std::vector<gl::Buffer> pages_;
    /// Those never used, and then the others in the order that their reports arrived.
    std::deque<Slot> free_slots_;
    std::deque<Pending> pending_;
    std::size_t most_pending_ = 0;
    march::Report latest_{};
    Grid settled_grid_;
};

} // namespace isomarch
