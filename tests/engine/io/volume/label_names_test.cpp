#include "tests/engine/io/files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace isomarch::test {
namespace {

std::string listed(const std::vector<Segment>& segments) {
    std::string list;
    for (const Segment& segment : segments)
        list += fmt::format("[{}|{}|{}]", segment.label, segment.name,
                            segment.color ? fmt::to_string(fmt::join(*segment.color, " ")) : "");
    return list;
}

} // namespace

TEST_CASE("tables of names are read as each program writes them") {
    const Folder folder;
    const auto read = [&](std::string_view text) {
        return listed(load_label_names(folder.write("names.txt", text)));
    };
    const std::string colored = "[2|Left-Thalamus|0 118 14][1010|3rd|1 2 3]";
    CHECK(read("#No. Label Name: R G B A\n\n2   Left-Thalamus   0 118 14 0\n1010\t3rd 1 2 3 255") ==
          colored);
    CHECK(read("# IDX -R- -G- -B- -A-- VIS MSH LABEL\n  2  0 118 14  1  1 1  \"Left-Thalamus\"\n"
               "1010 1 2 3 0.5 1 0 \"3rd\"\n") == colored);
    CHECK(read("LabelValue,Name,Color_R,Color_G,Color_B,Color_A\n2,\"Left-Thalamus\",0,118,14,255\n"
               "1010,3rd,1,2,3,255\n") == colored);
    CHECK(read("name\tindex\tcolor\nLeft-Thalamus\t2\t#00760e\n3rd\t1010\t#010203\n") == colored);
    CHECK(read("ID  Name  R G B A\n2   Left-Thalamus  0 118 14 0\n1010 3rd  1 2 3 0\n") == colored);
    CHECK(read("2 Left-Thalamus 0 118 14 0 # deep\n1010\t3rd\t#010203\n") == colored);
    CHECK(read("1 Area 4 9 8 7\n2 V1 6 5 4\n") == "[1|Area 4|9 8 7][2|V1|6 5 4]");
    CHECK(read("color,name,index\n#00760e,Left-Thalamus,2\n,,\n#010203,3rd,1010\n") == colored);
    CHECK(read("name,label\nliver,1\n") == "[1|liver|]");
    CHECK(read("index\tabbreviation\tlabel\n1\tL\tliver\n") == "[1|liver|]");

    CHECK(read("\xEF\xBB\xBF"
               "1 Precentral_L 2001\r\n2 Vermis_1_2 9100\r\n\r\n") ==
          "[1|Precentral_L|][2|Vermis_1_2|]");
    CHECK(read("1 Area 4\n2 Area 6\n") == "[1|Area 4|][2|Area 6|]");
    CHECK(read("1,Left lung\n-2: côte #2\n3\t\"a, b\"\n") ==
          "[1|Left lung|][-2|côte #2|][3|a, b|]");
    CHECK(read("id;name\n1;\"say \"\"a;b\"\"\"\n") == "[1|say \"a;b\"|]");

    check_error([&] { read("1 liver\nkidney\n"); }, ErrorCode::bad_data, "line 2");
    check_error([&] { read("# nothing\n"); }, ErrorCode::bad_data, "names.txt");
}

#if ISOMARCH_READS_NRRD
TEST_CASE("NRRD segmentations have names, colours and layers, in which values may repeat") {
    const Folder folder;
    const Path path = folder.write(
        "a.seg.nrrd",
        "NRRD0004\ntype: uchar\ndimension: 4\nspace: left-posterior-superior\nsizes: 2 3 1 1\n"
        "space directions: none (1,0,0) (0,1,0) (0,0,1)\nkinds: list domain domain domain\n"
        "encoding: ascii\nSegment0_Name:=liver: all\nSegment0_Color:=1 0.2 0\nSegment0_Layer:=0\n"
        "Segment0_LabelValue:=1\nSegment1_Name:=a\\\\b\nSegment1_Layer:=0\nSegment1_LabelValue:=2\n"
        "Segment2_Name:=tumour\nSegment2_Layer:=1\nSegment2_LabelValue:=1\n"
        "Segmentation_MasterRepresentation:=Binary labelmap\n\n1 0  1 1  2 0\n");
    const auto values = [&](const ReadOptions& options) {
        const Volume volume = load_volume(path, options);
        return Double3{volume.value({0, 0, 0}), volume.value({1, 0, 0}), volume.value({2, 0, 0})};
    };
    const VolumeReader reader(path);
    CHECK(listed(reader.segments()) == "[1|liver: all|255 51 0][2|a\\b|][3|tumour|]");
    CHECK(reader.segments()[0].is_covered);
    CHECK(reader.segments()[2].layer == 1);
    CHECK(reader.info().space == Space::lps);
    CHECK(values({}) == Double3{1, 3, 2});
    CHECK(values({.wants_segment = [](std::int64_t label) { return label == 1; }}) ==
          Double3{1, 1, 0});
    CHECK(values({.channel = 1}) == Double3{0, 1, 0});
    CHECK(listed(VolumeReader(path, {.channel = 1}).segments()) == "[1|tumour|]");
    check_damage(path);
}
#endif

} // namespace isomarch::test
