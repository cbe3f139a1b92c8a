// How far the GPU has got, and when.

#include "compute/base/fail.hpp"
#include "compute/gl/handle.hpp"

namespace isomarch::gl {
namespace {

class Sync final : public gpu::Fence {
public:
    explicit Sync(Device& device)
        : device_(device), sync_(device.api().FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {}
    Sync(const Sync&) = delete;
    Sync& operator=(const Sync&) = delete;

    ~Sync() override {
        if (const Api* const gl = device_.api_if_usable(); gl != nullptr && sync_ != nullptr)
            gl->DeleteSync(sync_);
    }

    bool passed() const override { return wait_for(0); }

    void wait() const override {
        constexpr GLuint64 second = 1'000'000'000;
        while (!wait_for(second)) {
        }
    }

private:
    bool wait_for(GLuint64 nanoseconds) const {
        const GLenum result =
            device_.api().ClientWaitSync(sync_, GL_SYNC_FLUSH_COMMANDS_BIT, nanoseconds);
        // After a reset every fence counts as passed, though the work before it never ran.
        device_.require_not_lost();
        if (result == GL_WAIT_FAILED)
            fail(ErrorCode::device_lost, "waiting for {} failed; create a new OpenGL context",
                 device_.renderer());
        return result != GL_TIMEOUT_EXPIRED;
    }

    Device& device_;
    GLsync sync_;
};

class Queries final : public gpu::Timestamps {
public:
    explicit Queries(Device& device) : device_(device) {}

    void take(std::size_t index) override {
        const Api& gl = device_.api();
        if (index == queries_.size()) {
            GLuint query = 0;
            gl.CreateQueries(GL_TIMESTAMP, 1, &query);
            queries_.emplace_back(device_, GL_QUERY, query, "timestamp");
        }
        gl.QueryCounter(queries_[index].name(), GL_TIMESTAMP);
        // llvmpipe runs a dispatch at once, but queues a timestamp among its draws.
        if (device_.info().is_software)
            gl.Finish();
    }

    bool is_known(std::size_t index) const override {
        return ask(index, GL_QUERY_RESULT_AVAILABLE) != GL_FALSE;
    }

    double nanoseconds_between(std::size_t first, std::size_t second) const override {
        return double(ask(second, GL_QUERY_RESULT) - ask(first, GL_QUERY_RESULT));
    }

private:
    GLint64 ask(std::size_t index, GLenum what) const {
        GLint64 answer = 0;
        device_.api().GetQueryObjecti64v(queries_[index].name(), what, &answer);
        return answer;
    }

    Device& device_;
    std::vector<Handle> queries_;
};

} // namespace

gpu::SharedFence Device::fence() {
    return std::make_shared<Sync>(*this);
}

std::unique_ptr<gpu::Timestamps> Device::create_timestamps() {
    return std::make_unique<Queries>(*this);
}

} // namespace isomarch::gl
