#pragma once

#include <isomarch/context.hpp>

namespace isomarch::test {

/// An OpenGL context that the library did not make. It starts as the current one, with the host's
/// functions loaded.
class HostContext {
public:
    HostContext();
    HostContext(const HostContext&) = delete;
    HostContext& operator=(const HostContext&) = delete;
    ~HostContext();

    void make_current() const;
    bool is_current() const;
    /// Leaves this thread with no current context.
    void release() const;
    Context attach() const;
    /// As if the GPU were always behind: no fence passes, and mapped memory does not change,
    /// until it is waited for.
    Context attach_lagging() const;
    /// How often contexts attached in that way have waited.
    static int waits();

private:
    void* display_;
    void* context_;
};

} // namespace isomarch::test
