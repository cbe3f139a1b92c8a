#include "engine/cli/bench/sections/world_bench.hpp"

#include "compute/base/fail.hpp"
#include "engine/cli/bench/sections/world.glsl.hpp"
#include "engine/terrain/world/world_state.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <deque>

namespace isomarch::bench {
namespace {

constexpr float world_spacing = 0.5F;
constexpr double metres_per_frame = 100.0 / 60;

double milliseconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

double percentile_99(std::vector<double> times) {
    std::ranges::sort(times);
    return times.at(times.size() * 99 / 100);
}

class Flight {
public:
    Flight(const Context& context, const Viewpoint& start)
        : context_(context), viewpoint_(start),
          world_(context, {.fill = std::string(shaders::world_glsl),
                           .spacing = world_spacing,
                           .within = Bounds{{-HUGE_VAL, -128, -HUGE_VAL}, {HUGE_VAL, 64, HUGE_VAL}},
                           .gpu_budget = std::size_t{768} << 20}) {}

    double first_picture_ms() {
        return milliseconds_of([&] {
            world_.follow(viewpoint_);
            note(world_.finish());
            gpu::device_of(context_).finish();
        });
    }

    /// With two frames in flight, as in a game.
    void fly(int frames, Figures& figures) {
        std::vector<double> gpu_times;
        std::vector<double> cpu_times;
        std::deque<gpu::Timeline> timelines;
        for (int timeline = 0; timeline < 3; ++timeline)
            timelines.emplace_back(gpu::device_of(context_));
        int coarse_frames = 0;
        for (int frame = 0; frame < frames; ++frame) {
            gpu::Timeline& timeline = timelines[frame % timelines.size()];
            if (frame >= std::ssize(timelines))
                gpu_times.push_back(timeline.total_milliseconds());
            viewpoint_.position[0] += 0.8 * metres_per_frame;
            viewpoint_.position[2] += 0.6 * metres_per_frame;
            timeline.record([&] {
                cpu_times.push_back(milliseconds_of([&] {
                    world_.follow(viewpoint_);
                    note(world_.update());
                }));
            });
            coarse_frames += int(!is_in_full_detail());
        }
        figures.values.insert(figures.values.end(),
                              {{"update_gpu_p99_ms", percentile_99(gpu_times)},
                               {"update_cpu_p99_ms", percentile_99(cpu_times)},
                               {"frames", frames},
                               {"frames_behind", coarse_frames}});
    }

    /// The brush circles on the ground, and digs and fills by turns.
    double brush_ms(const jobs::TimingOptions& options) {
        world_.finish();
        const Ray down{{viewpoint_.position[0], 64, viewpoint_.position[2]}, {0, -1, 0}};
        viewpoint_.position =
            world_.cast_rays({&down, 1}).get().front().value_or(RayHit{}).position;
        world_.follow(viewpoint_);
        int dabs = 0;
        const auto dab = [&] {
            const double angle = 0.8 * (++dabs % 8);
            const auto [x, y, z] = viewpoint_.position;
            world_.edit(SphereBrush{{x + 2 * std::cos(angle), y, z + 2 * std::sin(angle)},
                                    8 * world_spacing},
                        {dabs % 2 == 0 ? EditMode::add : EditMode::subtract});
        };
        for (int run = 0; run < 16; ++run, note(world_.finish()))
            dab();
        return jobs::time_gpu(
                   context_, options,
                   [&] {
                       dab();
                       // Such an update writes no mesh, so it would look fast.
                       if (world_.update().waiting_calls > 0 ||
                           detail::Access::state(world_).meshes.state() != TerrainState::pending)
                           fail(ErrorCode::too_large,
                                "a brush did not show in its own frame while it was timed");
                   })
            .gpu.median;
    }

    void add_largest(Figures& figures) const {
        figures.values.insert(figures.values.end(), {{"gpu_bytes", most_bytes_},
                                                     {"triangles", most_triangles_},
                                                     {"least_detail_share", least_detail_}});
    }

private:
    bool is_in_full_detail() const {
        const Int3 sample = world_.locate(viewpoint_.position).sample;
        return detail::Access::state(world_).picture.shown().contains(
            {terrain::chunk_holding({sample[0], sample[1], sample[2]})});
    }

    void note(const WorldStatus& status) {
        most_bytes_ = std::max(most_bytes_, status.gpu_bytes);
        most_triangles_ = std::max(most_triangles_, status.triangles);
        least_detail_ = std::min(least_detail_, status.detail_share);
    }

    Context context_;
    Viewpoint viewpoint_;
    World world_;
    std::size_t most_bytes_ = 0;
    std::uint64_t most_triangles_ = 0;
    double least_detail_ = 1;
};

} // namespace

std::vector<Figures> bench_world(const Context& context, const jobs::TimingOptions& options) {
    const bool small = context.is_software();
    const Viewpoint start = small ? Viewpoint{{0, 20, 0}, 50, 0.3} : Viewpoint{{0, 20, 0}, 4000};
    Flight flight(context, start);
    Figures figures{fmt::format("ground with caves at 0.5 m, seen to {} m", start.distance),
                    {{"first_picture_ms", flight.first_picture_ms()}}};
    flight.fly(small ? 12 : 1800, figures);
    figures.values.emplace_back("brush_ms", flight.brush_ms(options));
    flight.add_largest(figures);
    return {figures};
}

} // namespace isomarch::bench
