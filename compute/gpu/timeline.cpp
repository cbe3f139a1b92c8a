#include "compute/gpu/timeline.hpp"

#include "compute/gpu/device.hpp"

#include <algorithm>

namespace isomarch::gpu {

Timeline::Timeline(Device& device) : device_(&device), timestamps_(device.create_timestamps()) {}

void Timeline::record(const std::function<void()>& work) {
    const auto in_one_batch = device_->record();
    names_.clear();
    mark({});
    work();
    mark({});
}

void Timeline::record_passes(const std::function<void()>& work) {
    const auto detach = [](Device* device) { device->timeline = nullptr; };
    const std::unique_ptr<Device, decltype(detach)> attached(device_, detach);
    device_->timeline = this;
    record(work);
}

void Timeline::mark(const std::string& name) {
    timestamps_->take(names_.size());
    names_.push_back(name);
}

bool Timeline::ready() const {
    return !names_.empty() && timestamps_->is_known(names_.size() - 1);
}

double Timeline::total_milliseconds() const {
    return milliseconds_between(0, names_.size() - 1);
}

std::vector<PassTime> Timeline::passes() const {
    std::vector<PassTime> times;
    for (std::size_t end = 1; end + 1 < names_.size(); ++end) {
        auto pass = std::ranges::find(times, names_[end], &PassTime::name);
        if (pass == times.end())
            pass = times.insert(pass, {names_[end]});
        pass->milliseconds += milliseconds_between(end - 1, end);
    }
    return times;
}

double Timeline::milliseconds_between(std::size_t first, std::size_t second) const {
    return timestamps_->nanoseconds_between(first, second) / 1e6;
}

} // namespace isomarch::gpu
