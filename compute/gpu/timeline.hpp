#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace isomarch::gpu {

class Device;

/// A back end's part of a Timeline: the times at which the GPU has finished earlier commands.
class Timestamps {
public:
    virtual ~Timestamps() = default;

    /// They are taken in order, from zero again for each recording.
    virtual void take(std::size_t index) = 0;
    virtual bool is_known(std::size_t index) const = 0;
    /// Waits unless both are known.
    virtual double nanoseconds_between(std::size_t first, std::size_t second) const = 0;
};

struct PassTime {
    std::string name;
    double milliseconds = 0;
};

/// Times GPU work by timestamps; Mesa answers GL_TIME_ELAPSED with zero for compute shaders.
class Timeline {
public:
    explicit Timeline(Device& device);

    /// Issues `work` between two timestamps, in place of the last recording.
    void record(const std::function<void()>& work);
    /// Also takes a timestamp after each dispatch. That keeps passes from overlapping, so their sum
    /// is a little more than `record` gives.
    void record_passes(const std::function<void()>& work);
    /// Ends a pass of the recording in progress.
    void mark(const std::string& name);

    /// Whether the results can be had without waiting.
    bool ready() const;
    /// These two wait for the GPU. Passes of one name are added up.
    double total_milliseconds() const;
    std::vector<PassTime> passes() const;

private:
    double milliseconds_between(std::size_t first, std::size_t second) const;

    Device* device_;
    std::unique_ptr<Timestamps> timestamps_;
    std::vector<std::string> names_; ///< Of the work that ends at each timestamp.
};

} // namespace isomarch::gpu
