#pragma once

#include "viewer/arguments.hpp"

namespace isomarch::viewer {

/// Shows the window until the user closes it, or saves the screenshot. Throws if either fails.
void run(const Arguments& arguments);

} // namespace isomarch::viewer
