#include "tests/engine/io/files.hpp"

#include <fmt/format.h>
#include <zlib.h>

namespace isomarch::test {
namespace {

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const auto byte = [&](std::size_t at) {
            return at < bytes.size() ? unsigned(std::uint8_t(bytes[at])) : 0;
        };
        text += digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

/// The counts that come first, and then the samples.
template <typename Count>
std::array<std::string, 2> counted(const std::string& samples, bool is_compressed,
                                   ByteOrder order) {
    const auto count = [&](std::size_t number) { return bytes_of(Count(number), order); };
    if (!is_compressed)
        return {count(samples.size()), samples};
    constexpr std::size_t block = 50;
    std::array<std::string, 2> parts{count((samples.size() + block - 1) / block) + count(block) +
                                     count(samples.size() % block)};
    for (std::size_t at = 0; at < samples.size(); at += block) {
        std::string packed(2 * block, '\0');
        uLongf size = packed.size();
        compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                 reinterpret_cast<const Bytef*>(&samples[at]),
                 std::min(block, samples.size() - at));
        parts[0] += count(size);
        parts[1] += packed.substr(0, size);
    }
    return parts;
}

std::string vti(std::string_view attributes, std::string_view pieces,
                std::string_view appended = {},
                std::string_view image = R"(WholeExtent="0 4 0 3 0 2")") {
    return fmt::format("<?xml version=\"1.0\"?>\r\n<VTKFile type=\"ImageData\" {}>\r\n<ImageData "
                       "{}>{}</ImageData>{}</VTKFile>\n",
                       attributes, image, pieces, appended);
}

std::string piece(std::string_view arrays, std::string_view extent = "0 4 0 3 0 2",
                  std::string_view data = "PointData") {
    return fmt::format(R"(<Piece Extent="{1}"><{2} Scalars="main">{0}</{2}></Piece>)", arrays,
                       extent, data);
}

std::string text_array(std::string_view name, std::string_view numbers) {
    return fmt::format(R"(<DataArray type="Float32" Name="{}" format="ascii">{}</DataArray>)", name,
                       numbers);
}

} // namespace

TEST_CASE("VTI arrays are inline or appended, raw or base64, and plain or compressed") {
    const Folder folder;
    const bool is_compressed = GENERATE(false, true);
    const bool is_large = GENERATE(false, true);
    const ByteOrder order = is_large ? ByteOrder::big : ByteOrder::little;
    const std::string attributes =
        fmt::format("{} {}",
                    is_large ? R"(byte_order="BigEndian" header_type="UInt64")"
                             : R"(byte_order="LittleEndian")",
                    is_compressed ? R"(compressor="vtkZLibDataCompressor")" : "");
    const auto [counts, samples] =
        (is_large ? counted<std::uint64_t> : counted<std::uint32_t>)(ramp<std::int16_t>(order),
                                                                     is_compressed, order);
    const auto appended = [&](std::string_view encoding, const std::string& data) {
        return folder.write(
            "a.vti",
            vti(attributes, piece(R"(<DataArray type="Int16" format="appended" offset="4"/>)"),
                fmt::format("<AppendedData encoding=\"{}\">\n _<_&>{}\n</AppendedData>", encoding,
                            data)));
    };
    check_ramp(appended("raw", counts + samples));
    check_damage(folder / "a.vti");
    check_ramp(appended("base64", base64(counts + samples)));
    check_ramp(folder.write(
        "a.vti",
        vti(attributes, piece(fmt::format(
                            "<DataArray type=\"Int16\" format=\"binary\">\r\n {}{}\r\n</DataArray>",
                            base64(counts), base64(samples))))));
    check_damage(folder / "a.vti");
}

TEST_CASE("VTI is placed by its extent, origin, spacing and direction, and may come in pieces") {
    const Folder folder;
    const auto file = [&](const std::string& pieces,
                          std::string_view image = R"(WholeExtent="0 4 0 3 0 2")") {
        return folder.write("a.vti", vti("", pieces, "", image));
    };
    const std::string main = text_array("main", ramp_text());
    check_ramp(
        file(
            piece(main, "1 5 0 3 -2 0"),
            R"(WholeExtent="1 5 0 3 -2 0" Origin="10 20 30" Spacing="1 2 3" Direction="0 -1 0 1 0 0 0 0 1")"),
        {{{{{0, -2, 0, 10}, {1, 0, 0, 21}, {0, 0, 3, 24}}}}});
    check_ramp(file(piece(main, "0 5 0 4 0 3", "CellData"), R"(WholeExtent="0 5 0 4 0 3")"),
               {Affine::from_spacing({1, 1, 1}, {0.5, 0.5, 0.5})});

    const std::string all = ramp_text();
    const std::string lower =
        piece(text_array("main", all.substr(0, all.find("40"))), "0 4 0 3 0 1");
    check_ramp(file(piece(text_array("main", all.substr(all.find("20"))), "0 4 0 3 1 2") + lower));
    check_refused(file(lower), ErrorCode::bad_data, "do not fill");

    check_ramp(file(piece(text_array("other", std::string(60, '7')) + main)));
    check_warning(folder / "a.vti", "\"main\"");
    check_refused(file(piece(text_array("a", all) + text_array("b", all))), ErrorCode::ambiguous,
                  "1: b");
    check_refused(
        file(piece(main, "0 9999 0 9999 0 9999"), R"(WholeExtent="0 9999 0 9999 0 9999")"),
        ErrorCode::bad_data, "cannot hold");
    check_refused(folder.write("a.vti", vti(R"(compressor="vtkLZ4DataCompressor")",
                                            piece(R"(<DataArray type="Int8" format="binary"/>)"))),
                  ErrorCode::unsupported, "LZ4");
}

} // namespace isomarch::test
