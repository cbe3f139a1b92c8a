#include "engine/io/files/text.hpp"
#include "engine/io/model/model.hpp"
#include "engine/io/model/polygon.hpp"

#include <cmath>

namespace isomarch::io {
namespace {

/// A face may use a vertex that comes later.
class ObjModel : public Faces {
public:
    explicit ObjModel(std::string_view text) {
        std::string statement;
        while (!text.empty()) {
            ++line_;
            const std::string_view line = take_line(text);
            statement += line.substr(0, line.find('#'));
            if (statement.ends_with('\\') && !text.empty()) {
                statement.back() = ' ';
                continue;
            }
            std::string_view rest = statement;
            if (const std::string_view keyword = take_word(rest); keyword == "v")
                add_vertex(rest);
            else if (keyword == "f")
                add_face(rest);
            statement.clear();
        }
        if (highest_index_ > std::ssize(positions))
            fail(ErrorCode::bad_data, "line {}: a face uses vertex {}, but there are only {}",
                 highest_index_line_, highest_index_, positions.size());
        if (sizes.empty())
            fail(ErrorCode::bad_data, "it holds no faces; a model is an OBJ file with `f` lines");
    }

private:
    void add_vertex(std::string_view words) {
        for (double& coordinate : positions.emplace_back()) {
            const std::string_view word = take_word(words);
            coordinate = to_number<double>(word).value_or(NAN);
            if (!std::isfinite(coordinate))
                fail(ErrorCode::bad_data, "line {}: a vertex has \"{}\" for a finite number", line_,
                     printable(word));
        }
    }

    void add_face(std::string_view words) {
        const auto entries = split(words);
        if (entries.size() < 3)
            fail(ErrorCode::bad_data, "line {}: a face has only {} corners", line_, entries.size());
        if (entries.size() > max_corners)
            fail(ErrorCode::too_large, "line {}: a face has {} corners, and the limit is {}", line_,
                 entries.size(), max_corners);
        for (const std::string_view corner : entries) {
            const std::string_view word = corner.substr(0, corner.find('/'));
            const int index = to_number<int>(word).value_or(0);
            if (index == 0 || index < -std::ssize(positions))
                fail(ErrorCode::bad_data,
                     "line {}: a face uses vertex \"{}\", which does not exist", line_,
                     printable(word));
            if (index > highest_index_) {
                highest_index_ = index;
                highest_index_line_ = line_;
            }
            corners.push_back(std::uint32_t(index > 0 ? index - 1 : std::ssize(positions) + index));
        }
        sizes.push_back(std::uint16_t(entries.size()));
    }

    std::int64_t line_ = 0;
    int highest_index_ = 0;
    std::int64_t highest_index_line_ = 0;
};

} // namespace

Faces read_obj(const Path& path) {
    ObjModel model(read_text_file(path, max_model_mib));
    return std::move(static_cast<Faces&>(model));
}

} // namespace isomarch::io
