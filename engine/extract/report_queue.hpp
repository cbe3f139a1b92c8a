#pragma once

#include "compute/gpu/readback.hpp"
#include "compute/march/common/pipeline.hpp"
#include "engine/extract/mesh_copy.hpp"

#include <isomarch/grid.hpp>

#include <deque>
#include <functional>

namespace isomarch {

/// Brings back what a surface's extractions found, without a wait or a copy. The reports are
/// watched, so there is a fence only when the host asks or is far ahead.
class ReportQueue {
public:
    explicit ReportQueue(gpu::Device& device);

    /// Calls `issue` with the place where the extraction is to write.
    void submit(const Grid& grid, const std::function<void(const gpu::BufferRange&)>& issue);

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
    struct Extraction {
        gpu::Readback report;
        Grid grid;
    };

    void send_all();

    gpu::Device* device_;
    gpu::ReadbackPool pool_;
    std::deque<Extraction> pending_;
    march::Report latest_{};
    Grid settled_grid_;
};

} // namespace isomarch
