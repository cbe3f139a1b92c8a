#include <isomarch/error.hpp>

namespace isomarch {

Error::Error(ErrorCode code, const std::string& message)
    : std::runtime_error(message), code_(code) {}

} // namespace isomarch
