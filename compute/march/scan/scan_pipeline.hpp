#pragma once

#include "compute/march/common/pipeline.hpp"

namespace isomarch::march {

/// Count, prefix sum, write: the methods `scan` and `scan_cell`. See docs/algorithm.md.
class ScanPipeline final : public Pipeline {
public:
    ScanPipeline(gpu::Device& device, Method method, Experiment experiment)
        : Pipeline(device, experiment), per_cell_(method == Method::scan_cell) {}

    unsigned mesh_copies() const override { return 1; }
    std::size_t working_bytes() const override;

private:
    void run_passes(gpu::Commands& commands, const Source& source, const Target& target,
                    const Job& job) override;
    void provide_working_memory(gpu::Commands& commands, const Source& source, const Job& job);
    std::vector<const gpu::Program*> writers_for(const Source& source, const Job& job) const;
    bool provide_key_ranges(gpu::Commands& commands, const Source& source, const Job& job);
    void find_kept_cells(gpu::Commands& commands, const Source& source, uvec3 all_bricks);
    void sift_and_count(gpu::Commands& commands, const gpu::Program& count, const Source& source,
                        uvec3 all_bricks);
    bool is_worth_sifting(const Job& job) const;
    void count_and_sum(gpu::Commands& commands, const Source& source, const Job& job);

    /// The samples that an extraction read. Key ranges hold for as long as these stay the same.
    struct Samples {
        std::uint64_t revision = 0;
        ivec3 origin{};
        ivec3 size{};

        bool operator==(const Samples&) const = default;
    };

    /// What the last extraction sifted. A brick's side says what its signs are only within that.
    struct Sifting {
        std::uint64_t signs_generation = 0;
        ivec3 field_size{};
        ivec3 origin{};
        ivec3 size{};

        bool operator==(const Sifting&) const = default;
    };

    bool per_cell_;
    Sifting last_sifting_;
    Samples last_samples_;
    bool has_key_ranges_ = false;
    gpu::Buffer key_ranges_;
    gpu::Buffer signs_;
    gpu::Buffer word_firsts_;
    gpu::Buffer bricks_;
    gpu::Buffer run_totals_;
    gpu::Buffer next_run_totals_;
};

} // namespace isomarch::march
