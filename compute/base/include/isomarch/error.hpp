#pragma once

#include <stdexcept>
#include <string>

namespace isomarch {

/// The kind of a failure. Later versions may add kinds.
enum class ErrorCode {
    invalid_argument, ///< The call itself is wrong.
    file_access,      ///< A file cannot be opened, read or written.
    bad_data,         ///< A file is cut short, inconsistent or not what its name says.
    unsupported,      ///< A valid input that this build cannot handle.
    ambiguous,        ///< The input can be read in several ways, and an option must choose.
    shader,           ///< GLSL did not compile or link.
    no_device,        ///< There is no usable OpenGL 4.5 context or Vulkan device.
    device_lost,      ///< The driver has reset the context, and all that was in it is gone.
    too_large,        ///< A grid or mesh exceeds the device, its free memory or a stated limit.
    cancelled,        ///< A progress callback asked the job to stop.
};

/// What every Isomarch function throws, beside `std::bad_alloc`. `what()` names the cause and, if
/// there is one, the way out.
class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message);

    ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

} // namespace isomarch
