#pragma once

#include "viewer/ui/gestures.hpp"

#include <functional>

namespace isomarch::viewer {

enum class Answer { none, accept, cancel };

/// A modal window in the middle of the screen, as wide as asked if there is room. It closes once
/// `body` gives an answer or Esc is pressed, and returns that.
Answer dialog(const char* title, float width, const Gestures& gestures,
              const std::function<Answer()>& body);

/// Ends a dialog's last line with Cancel and a button that accepts, as Enter does too.
Answer dialog_buttons(const char* accept, const Gestures& gestures, bool can_accept = true);

} // namespace isomarch::viewer
