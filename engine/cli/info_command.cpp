#include "engine/cli/commands.hpp"

namespace isomarch::cli {

void run(const InfoCommand&) {}

} // namespace isomarch::cli
