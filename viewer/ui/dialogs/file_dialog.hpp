#pragma once

#include "viewer/model/files.hpp"
#include "viewer/ui/dialogs/dialog.hpp"

#include <functional>

namespace isomarch::viewer {

/// A path as a user types it, where `~/` is the home folder.
Path typed_path(const std::string& text);

class FileDialog {
public:
    enum class Action { open_file, open_file_or_folder, save };

    struct Purpose {
        const char* title = "";
        Action action = Action::open_file;
        /// In lower case. A name to save under gets the first if it has none of them.
        std::vector<std::string> endings{};
        /// A folder, or a file in one.
        Path start{};
        std::function<void(const Path&)> use{};
    };

    explicit FileDialog(Purpose purpose);

    /// Returns whether it stays open.
    bool draw(const Gestures& gestures);

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
        std::uintmax_t bytes = 0;
    };

    bool saves() const { return purpose_.action == Action::save; }
    void enter(const Path& folder);
    bool is_wanted(const Path& path) const;
    /// What the name in the box stands for.
    Path chosen() const;
    /// Returns whether an entry was double-clicked.
    bool draw_list();
    bool draw_entry(const Entry& entry);
    Answer draw_body(const Gestures& gestures);

    Purpose purpose_;
    Path folder_;
    std::vector<Entry> entries_;
    std::string problem_;
    std::string name_;
    bool shows_all_ = false;
    bool wants_focus_ = true;
};

} // namespace isomarch::viewer
