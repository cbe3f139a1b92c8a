#include "compute/base/formatted.hpp"

namespace isomarch {

std::string formatted_from(fmt::string_view text, fmt::format_args arguments) {
    return fmt::vformat(text, arguments);
}

} // namespace isomarch
