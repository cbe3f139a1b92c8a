#include "engine/io/mesh/encoder.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <deque>
#include <future>
#include <thread>

namespace isomarch::io {
namespace {

constexpr std::size_t max_number_length = 32;
constexpr std::size_t max_line_length = 3 * max_number_length + 8;

template <typename T>
char* put_number(char* at, T number) {
    return std::to_chars(at, at + max_number_length, number).ptr;
}

/// Prints numbers rounded to a power of ten. Going through an integer is several times faster than
/// printing a double with a precision.
class Rounding {
public:
    /// Rounds to at most `max_step`, and not at all if that is zero.
    explicit Rounding(double max_step) {
        if (std::isnormal(max_step)) {
            decimals_ = int(std::ceil(-std::log10(max_step)));
            steps_per_unit_ = std::pow(10.0, decimals_);
        }
    }

    char* put(char* at, double number) const {
        const double steps = std::abs(number) * steps_per_unit_;
        if (!(steps < 1e14)) // The step is unknown, or nearly as fine as a double itself.
            return put_number(at, number);
        auto digits = std::llrint(steps);
        if (digits == 0)
            return put_number(at, 0);
        if (number < 0)
            *at++ = '-';
        int decimals = decimals_;
        for (; decimals != 0 && digits % 10 == 0; digits /= 10)
            --decimals;
        if (decimals < 0 || decimals > max_plain_decimals) {
            at = put_number(at, digits);
            *at++ = 'e';
            return put_number(at, -decimals);
        }
        return put_fixed(at, digits, decimals);
    }

private:
    static constexpr int max_plain_decimals = 9;

    static char* put_fixed(char* at, std::uint64_t digits, int decimals) {
        int places = 1;
        for (std::uint64_t power = 10; power <= digits; power *= 10)
            ++places;
        char* const end = at + std::max(places, decimals + 1) + (decimals != 0 ? 1 : 0);
        char* first = end;
        for (int place = 0; first != at; ++place, digits /= 10) {
            if (place == decimals && place != 0)
                *--first = '.';
            *--first = char('0' + digits % 10);
        }
        return end;
    }

    int decimals_ = 0;
    double steps_per_unit_ = HUGE_VAL;
};

/// Appends a line for each item: `keyword`, then what `put` prints for each of its three members.
/// All cores format blocks of lines while this thread writes the finished ones, in order.
template <typename Item, typename Convert, typename Put>
void write_lines(OutputFile& file, std::string_view keyword, const std::vector<Item>& items,
                 Convert convert, Put put) {
    const auto format = [&](std::span<const Item> block, std::string* text) {
        text->resize(block.size() * max_line_length);
        char* at = text->data();
        for (const Item& item : block) {
            for (const char letter : keyword)
                *at++ = letter;
            for (const auto member : convert(item)) {
                *at++ = ' ';
                at = put(at, member);
            }
            *at++ = '\n';
        }
        return std::string_view(text->data(), at);
    };

    constexpr std::size_t block_size = 1 << 14;
    // Blocks take the buffers in turn; one is free again once its text is in the file.
    std::vector<std::string> buffers(std::thread::hardware_concurrency() + 1);
    std::size_t turn = 0;
    std::deque<std::future<std::string_view>> pending;
    for (std::span<const Item> rest = items; !rest.empty() || !pending.empty();) {
        while (!rest.empty() && pending.size() < buffers.size()) {
            const auto block = rest.first(std::min(block_size, rest.size()));
            pending.push_back(std::async(format, block, &buffers[turn++ % buffers.size()]));
            rest = rest.subspan(block.size());
        }
        file.append(pending.front().get());
        pending.pop_front();
    }
}

class ObjEncoder final : public Encoder {
public:
    explicit ObjEncoder(Export& out) : out_(out) { out.file.append(out.comments("# ")); }

    void add(const Mesh& piece) override {
        const Rounding position(piece.vertex_gap * out_.options.scale / 8);
        write_lines(
            out_.file, "v", piece.positions, [&](const Double3& p) { return out_.place(p); },
            [&](char* at, double coordinate) { return position.put(at, coordinate); });

        const Rounding normal(2e-4);
        write_lines(out_.file, "vn", piece.normals, std::identity{},
                    [&](char* at, float component) { return normal.put(at, component); });

        write_lines(out_.file, "f", piece.triangles, std::identity{},
                    [has_normals = out_.has_normals](char* at, std::uint64_t vertex) {
                        char* end = put_number(at, vertex + 1);
                        if (!has_normals)
                            return end;
                        // A copy of fixed length needs no call, and an index is shorter than this.
                        std::memmove(std::fill_n(end, 2, '/'), at, max_number_length / 2);
                        return end + 2 + (end - at);
                    });
    }

private:
    Export& out_;
};

} // namespace

std::unique_ptr<Encoder> encode_obj(Export& out) {
    return std::make_unique<ObjEncoder>(out);
}

} // namespace isomarch::io
