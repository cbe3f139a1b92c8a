#include "engine/jobs/export/export_checks.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"

#include <isomarch/blur.hpp>

#include <algorithm>

namespace isomarch::jobs {
namespace {

void refuse_if(bool is_wrong, std::string_view why) {
    if (is_wrong)
        fail(ErrorCode::invalid_argument, "{}", why);
}

void check_parts(const ExportJob& job) {
    const bool has_labels = job.input_options.label || job.all_labels || job.combines_labels();
    if (has_labels && job.kind() != InputKind::volume)
        fail(ErrorCode::invalid_argument, "{} is a distance field, and only a volume has labels",
             utf8(job.input));
    refuse_if(has_labels && job.has_level_parts(),
              "parts come from labels or from levels, not both");
    refuse_if(job.level && !job.levels.empty(),
              "give `ExportJob::level` or `ExportJob::levels`, not both");
    refuse_if(job.is_signed && job.inside,
              "signed levels have their own insides, so leave out `ExportJob::inside`");
    refuse_if(job.combines_labels() && (job.level || job.inside),
              "combined labels end at their samples' faces, so leave out `ExportJob::level` and "
              "`ExportJob::inside`");
    refuse_if(job.combines_labels() && job.input_options.blur > 0,
              "combined labels cannot be blurred; use `FinishOptions::smooth`");

    const auto is_relative = [](const Level& level) { return level.kind != Level::Kind::value; };
    refuse_if(
        (has_labels || job.kind() == InputKind::model) &&
            (is_relative(job.level.value_or(0)) || std::ranges::any_of(job.levels, is_relative)),
        "for a label or a model a level is a plain number, and not a sigma or a percentile");
}

/// With nothing that a file system or a shell takes for more than a letter.
std::string as_file_name(const std::string& name) {
    constexpr std::size_t most_bytes = 80;
    std::string word = name;
    std::size_t size = std::min(word.size(), most_bytes);
    while (size > 0 && size < word.size() && (word[size] & 0xc0) == 0x80) // Within a character.
        --size;
    word = io::as_utf8(word.substr(0, size));
    const auto is_special = [](unsigned char c) {
        const bool is_letter = (c | ' ') >= 'a' && (c | ' ') <= 'z';
        return c < 0x80 && !is_letter && (c < '0' || c > '9') && c != '-';
    };
    std::ranges::replace_if(word, is_special, '_');
    return word;
}

} // namespace

void check_steps(const ExportJob& job) {
    check_parts(job);
    if (job.device == Device::cpu && job.method != Method::scan)
        fail(ErrorCode::invalid_argument, "the method {} runs only on a GPU, and not on the CPU",
             name(job.method));
    refuse_if(job.color.by_field && job.kind() != InputKind::glsl,
              "only a GLSL field has colours of its own; give `ColorChoice::path` a volume");
    refuse_if(job.sharp && job.kind() == InputKind::volume,
              "a scan's samples do not say where its edges are, so `ExportJob::sharp` is for GLSL "
              "fields and models, whose gradients are known everywhere");
    refuse_if(job.sharp && job.input_options.blur > 0,
              "a blurred field has no edges left for `ExportJob::sharp`");
    const ReadOptions& read = job.input_options.read;
    refuse_if(job.input_options.stand_ins.contains(job.input) &&
                  (read.spacing || read.axes != AxisOrder::zyx || read.flip != ReadOptions{}.flip ||
                   read.raw.size || read.raw.type),
              "the input is no file, so its own description says how it is laid out and placed");
    blur_halo(job.input_options.blur);
    finish({}, job.finish);
}

void check_output(const ExportJob& job, const std::filesystem::path& output) {
    if (job.keeps_meshes)
        return;
    if (std::error_code missing; equivalent(job.input, output, missing))
        fail(ErrorCode::invalid_argument, "{} is the input itself; write to another file",
             utf8(output));
    const MeshWriter trial(output, {.scale = job.scale});
}

std::filesystem::path output_for(const ExportJob& job, LabelValue label, const InputNotes& notes) {
    if (job.keeps_meshes)
        return {};
    std::filesystem::path name = job.output.stem();
    name += "_" + label.to_string();
    if (const Segment* const segment = notes.segment(label);
        !job.input_options.names.empty() && segment != nullptr && !segment->name.empty())
        name += path_from_utf8("_" + as_file_name(segment->name));
    name += job.output.extension();
    return job.output.parent_path() / name;
}

} // namespace isomarch::jobs
