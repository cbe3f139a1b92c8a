#include "compute/gl/timeline.hpp"

#include <algorithm>
#include <memory>

namespace isomarch::gl {

void Timeline::record(const std::function<void()>& work) {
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
    const Api& gl = device_->api();
    if (names_.size() == queries_.size()) {
        GLuint query = 0;
        gl.CreateQueries(GL_TIMESTAMP, 1, &query);
        queries_.emplace_back(*device_, GL_QUERY, query, "timestamp");
    }
    gl.QueryCounter(queries_[names_.size()].name(), GL_TIMESTAMP);
    // llvmpipe runs a dispatch at once, but queues a timestamp among its draws.
    if (device_->is_software())
        gl.Finish();
    names_.push_back(name);
}

bool Timeline::ready() const {
    GLint available = GL_FALSE;
    if (!names_.empty())
        device_->api().GetQueryObjectiv(queries_[names_.size() - 1].name(),
                                        GL_QUERY_RESULT_AVAILABLE, &available);
    return available != GL_FALSE;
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
    const auto nanoseconds = [&](std::size_t index) {
        GLint64 time = 0;
        device_->api().GetQueryObjecti64v(queries_[index].name(), GL_QUERY_RESULT, &time);
        return time;
    };
    return double(nanoseconds(second) - nanoseconds(first)) / 1e6;
}

} // namespace isomarch::gl
