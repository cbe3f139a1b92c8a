#include "engine/jobs/timing.hpp"

#include "engine/field/field_state.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace isomarch::jobs {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

std::vector<gpu::PassTime> median_passes(const std::vector<gpu::Timeline>& timelines) {
    std::vector<gpu::PassTime> passes = timelines.front().passes();
    std::vector<std::vector<double>> times(passes.size());
    for (const gpu::Timeline& timeline : timelines)
        for (const gpu::PassTime& pass : timeline.passes())
            if (const auto known = std::ranges::find(passes, pass.name, &gpu::PassTime::name);
                known != passes.end())
                times[known - passes.begin()].push_back(pass.milliseconds);
    for (std::size_t pass = 0; pass < passes.size(); ++pass)
        passes[pass].milliseconds = spread_of(times[pass]).median;
    return passes;
}

} // namespace

Spread spread_of(std::vector<double> milliseconds) {
    if (milliseconds.empty())
        return {};
    std::ranges::sort(milliseconds);
    const auto quantile = [&](double share) {
        const double at = share * double(milliseconds.size() - 1);
        return std::lerp(milliseconds[std::size_t(at)], milliseconds[std::size_t(std::ceil(at))],
                         at - std::floor(at));
    };
    return {quantile(0.25), quantile(0.5), quantile(0.75)};
}

std::optional<double> speed_ratio(const Spread& ours, const Spread& theirs) {
    if (ours.median <= 0 || (ours.low <= theirs.high && theirs.low <= ours.high))
        return std::nullopt;
    return theirs.median / ours.median;
}

Spread time_cpu(const TimingOptions& options, const std::function<void()>& work) {
    for (const auto start = Clock::now(); milliseconds_since(start) < options.warm_up_ms;)
        work();
    std::vector<double> times(options.runs);
    for (double& time : times) {
        const auto start = Clock::now();
        work();
        time = milliseconds_since(start);
    }
    return spread_of(times);
}

Timing time_gpu(const Context& context, const TimingOptions& options,
                const std::function<void()>& work) {
    gpu::Device& device = gpu::device_of(context);
    const auto warm_up_start = Clock::now();
    do {
        work();
        device.finish();
    } while (milliseconds_since(warm_up_start) < options.warm_up_ms);

    Timing timing;
    std::vector<double> times;
    const auto wall_start = Clock::now();
    for (int run = 0; run < options.runs; ++run) {
        const auto start = Clock::now();
        work();
        times.push_back(milliseconds_since(start));
    }
    device.finish();
    timing.wall_ms = milliseconds_since(wall_start) / options.runs;
    timing.cpu_ms = spread_of(times).median;

    std::vector<gpu::Timeline> timelines;
    timelines.reserve(options.runs);
    for (int run = 0; run < options.runs; ++run)
        timelines.emplace_back(device).record(work);
    std::ranges::transform(timelines, times.begin(), &gpu::Timeline::total_milliseconds);
    timing.gpu = spread_of(times);

    for (gpu::Timeline& timeline : timelines)
        timeline.record_passes(work);
    timing.passes = median_passes(timelines);
    return timing;
}

void forget_earlier_extractions(const Field& field) {
    auto& samples = detail::Access::state(field);
    samples.complete(); // A Lipschitz bound would tell some methods what to skip, and not others.
    samples.note_change();
}

} // namespace isomarch::jobs
