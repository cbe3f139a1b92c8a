#include "engine/options/command_line.hpp"
#include "engine/options/messages.hpp"
#include "tests/support/catch.hpp"

namespace isomarch::test {

TEST_CASE("A job's command line has what differs from the defaults, and quotes the user's text") {
    jobs::ExportJob job{.input = "-it's $HOME.nii", .output = "a b.stl"};
    CHECK(flags::command_line(job) == R"(isomarch mesh './-it'\''s $HOME.nii' -o 'a b.stl')");

    job = {
        .input = "in.nii",
        .input_options = {.crop = Region{{1, 2, 3}, {4, 4, 4}}, .label = LabelSet(-7), .blur = 0.5},
        .level = -0.25,
        .cap = true,
        .output = "out.glb",
        .finish = {true, true, 2.5, 10, 0.25, {}, 0.1, 3, {{{-1, 2, 3}, 4}}},
        .scale = 0.001,
        .center = true,
        .device = jobs::Device::cpu,
        .memory_limit = 64 << 20};
    CHECK(flags::command_line(job) ==
          "isomarch mesh in.nii --crop=1,2,3,5,6,7 --label=-7 --blur=0.5 --level=-0.25 --cap "
          "--fill-cavities --largest --min-size=2.5 --hollow=3 --drain=-1,2,3,4 --smooth=10 "
          "--simplify=0.25 --tolerance=0.1 --scale=0.001 "
          "--center --device=cpu --memory-limit=64 -o out.glb");

    job = {.input = "in.npy",
           .input_options = {.read = {.axes = AxisOrder::xyz, .flip = {true, false, true}},
                             .mask = "my mask.npy",
                             .label = LabelSet::parse("1,10-15"),
                             .missing = Missing::skip},
           .output = "out.stl"};
    CHECK(flags::command_line(job) ==
          "isomarch mesh in.npy --axes=xyz --flip=x,z --mask='my mask.npy' "
          "--missing=skip --label=1,10-15 -o out.stl");
}

TEST_CASE("A command line for PowerShell keeps its variables, lists and all its quotes as text") {
    const jobs::ExportJob job{.input = u8"C:\\it's Jo’s $env:PATH; x\\",
                              .input_options = {.read = {.spacing = Double3{1, 1, 2.5}}},
                              .level = -0.25,
                              .output = "C:\\out\\a.stl"};
    CHECK(flags::command_line(job, flags::CommandShell::powershell) ==
          R"(isomarch mesh 'C:\it''s Jo’’s $env:PATH; x/' --spacing='1,1,2.5' --level=-0.25 )"
          R"(-o C:\out\a.stl)");
}

TEST_CASE("A failure names flags in place of the library's options") {
    const Error error(ErrorCode::ambiguous, "frame `a`: give `ReadOptions::frame`, "
                                            "`RawOptions::size` or another `ReadOptions::frame`");
    CHECK(flags::message_of(error) ==
          "frame `a`: give --frame N, --raw-size X,Y,Z or another --frame N");
    CHECK_FALSE(flags::is_out_of_memory(error));
    CHECK(flags::is_out_of_memory(std::bad_alloc()));
}

} // namespace isomarch::test
