#include "engine/io/volume/dicom_file.hpp"

#include "engine/core/samples.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/decode.hpp"
#include "engine/io/volume/dicom_jpeg.hpp"

#include <dcmtk/dcmdata/dccodec.h>
#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcdict.h>
#include <dcmtk/dcmdata/dcfilefo.h>
#include <dcmtk/dcmdata/dcmetinf.h>
#include <dcmtk/dcmdata/dcrledrg.h>
#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/dcmjpeg/djdecode.h>
#include <dcmtk/dcmjpls/djdecode.h>
#include <dcmtk/oflog/oflog.h>
#include <glm/geometric.hpp>

#include <cmath>
#include <mutex>

namespace isomarch::io {
namespace {

void check(const OFCondition& status) {
    if (status.bad())
        fail(ErrorCode::bad_data, "it is truncated or corrupt: {}", status.text());
}

/// Parses a file; long values such as the pixels stay on disk until they are asked for.
std::shared_ptr<DcmFileFormat> load(const Path& path) {
    static std::once_flag once;
    std::call_once(once, [] {
        OFLog::getLogger("dcmtk").setLogLevel(OFLogger::OFF_LOG_LEVEL);
        dcmEnableUnknownVRConversion.set(true); // Some anonymisers relabel every tag as UN.
        DcmRLEDecoderRegistration::registerCodecs();
        DJDecoderRegistration::registerCodecs();
        DJLSDecoderRegistration::registerCodecs();
    });
    if (!dcmDataDict.isDictionaryLoaded())
        fail(ErrorCode::unsupported,
             "DCMTK cannot find its dicom.dic; set DCMDICTPATH to that file");
    auto file = std::make_shared<DcmFileFormat>();
    check(file->loadFile(path.string().c_str()));
    return file;
}

/// Looks a tag up for one frame: in its own functional groups, the shared ones, then the data set.
struct Tags {
    DcmItem* dataset;
    DcmItem* shared = nullptr;
    DcmItem* frame = nullptr;

    std::string text(const DcmTagKey& tag) const {
        OFString value;
        for (DcmItem* item : {frame, shared, dataset})
            if (item != nullptr &&
                item->findAndGetOFStringArray(tag, value, item != dataset).good())
                break;
        return {value.c_str(), value.size()};
    }

    /// Empty if the tag is.
    std::vector<double> numbers(const DcmTagKey& tag, std::size_t count) const {
        std::string value = text(tag);
        std::ranges::replace(value, '\\', ' ');
        if (trim(value).empty())
            return {};
        const std::string name = DcmTag(tag).getTagName();
        auto numbers = parse_numbers<double>(name, value, count);
        if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
            fail(ErrorCode::bad_data, "{} is not finite", name);
        return numbers;
    }

    double real(const DcmTagKey& tag, double fallback) const {
        const auto value = numbers(tag, 1);
        return value.empty() ? fallback : value[0];
    }
    int whole(const DcmTagKey& tag, int fallback = 0) const {
        return to_number<int>(text(tag)).value_or(fallback);
    }
};

bool has_compressed_pixels(const DcmXfer& transfer) {
#if OFFIS_DCMTK_VERSION_NUMBER >= 369
    return transfer.usesEncapsulatedFormat();
#else
    return transfer.isEncapsulated();
#endif
}

std::string obstacle(const Tags& tags, E_TransferSyntax syntax) {
    const DcmXfer transfer(syntax);
    if (has_compressed_pixels(transfer) &&
        !DcmCodecList::canChangeCoding(syntax, EXS_LittleEndianExplicit))
        return fmt::format("its pixels are compressed as {}, which cannot be decoded here; "
                           "decompress the files first, for instance with `gdcmconv --raw`",
                           transfer.getXferName());
    if (tags.text(DCM_ImageType).find("MOSAIC") != std::string::npos)
        return "it is a mosaic of many slices; convert the series with dcm2niix";
    if (const int bits = tags.whole(DCM_BitsAllocated); bits != 8 && bits != 16 && bits != 32)
        return fmt::format("its samples take {} bits; only 8, 16 and 32 are read", bits);
    if (tags.whole(DCM_BitsAllocated) == 32 && syntax == EXS_BigEndianExplicit)
        return "its samples are 32-bit and big-endian, whose byte order programs disagree on";
    return {};
}

/// A dose grid places its frames along the normal, in relation to the first.
void place_dose_frames(std::vector<DicomImage>& images, const Tags& tags) {
    const auto offsets = tags.numbers(DCM_GridFrameOffsetVector, images.size());
    const DicomImage first = images[0];
    for (std::size_t i = 0; first.position && i < offsets.size(); ++i)
        images[i].position =
            *first.position + glm::cross(first.across, first.down) * (offsets[i] - offsets[0]);
}

DicomImage describe(const Tags& tags) {
    DicomImage image;
    image.instance_uid = tags.text(DCM_SOPInstanceUID);
    image.series_uid = tags.text(DCM_SeriesInstanceUID);
    image.series_description = tags.text(DCM_Modality) + ' ' + tags.text(DCM_SeriesDescription);
    image.series_number = tags.whole(DCM_SeriesNumber);
    image.time_order = {tags.whole(DCM_TemporalPositionIdentifier), tags.whole(DCM_EchoNumbers),
                        tags.whole(DCM_AcquisitionNumber), tags.whole(DCM_InstanceNumber)};

    if (const auto p = tags.numbers(DCM_ImagePositionPatient, 3); !p.empty())
        image.position = glm::dvec3(p[0], p[1], p[2]);
    if (const auto d = tags.numbers(DCM_ImageOrientationPatient, 6); !d.empty()) {
        image.across = {d[0], d[1], d[2]};
        image.down = {d[3], d[4], d[5]};
    }
    if (const auto between = tags.numbers(DCM_PixelSpacing, 2); !between.empty())
        image.spacing = {between[1], between[0]}; // Rows come first.
    image.spacing[2] = std::abs(tags.real(DCM_SpacingBetweenSlices, 0));

    image.columns = axis_length(tags.whole(DCM_Columns));
    image.rows = axis_length(tags.whole(DCM_Rows));
    image.channels = axis_length(tags.whole(DCM_SamplesPerPixel, 1));
    image.type = sample_type_named(fmt::format("{}int{}",
                                               tags.whole(DCM_PixelRepresentation) == 0 ? "u" : "",
                                               tags.whole(DCM_BitsAllocated)))
                     .value_or(SampleType::boolean);
    image.slope = tags.real(DCM_RescaleSlope, tags.real(DCM_DoseGridScaling, 1));
    image.intercept = tags.real(DCM_RescaleIntercept, 0);
    return image;
}

void check_backing(const DicomImage& image, int frames, DcmElement& pixels) {
    const std::uint64_t needed = checked_product(
        byte_count({image.columns, image.rows, image.channels}, image.type), frames);
    const std::uint64_t file_size = InputFile(image.file).size();
    const std::uint64_t room =
        image.is_compressed ? file_size * max_codec_ratio : pixels.getLength();
    if ((needed > room && image.obstacle.empty()) || std::uint64_t(frames) > file_size / 8)
        fail(ErrorCode::bad_data, "truncated: it is too small for {} images of {} x {}", frames,
             image.columns, image.rows);
    if (needed >> 32 != 0 && image.obstacle.empty())
        fail(ErrorCode::too_large, "its pixels would decompress to more than DICOM's 4 GiB");
}

void decompress(DcmDataset& dataset, const DicomImage& image) {
    DcmElement* pixels = nullptr;
    check(dataset.findAndGetElement(DCM_PixelData, pixels));
    check_jpeg_headers(*pixels, image);
    check(dataset.chooseRepresentation(EXS_LittleEndianExplicit, nullptr));
}

/// Drops the bits that are allocated but not stored, where overlays or noise may lie.
void keep_stored_bits(Bytes& bytes, SampleType type, int stored, int high_bit) {
    visit_type(type, [&]<typename T>(T) {
        if constexpr (std::is_integral_v<T>) {
            constexpr int bits = 8 * sizeof(T);
            if (stored < 1 || stored > high_bit + 1 || high_bit >= bits)
                fail(ErrorCode::bad_data, "{} stored bits up to bit {} do not fit {}", stored,
                     high_bit, name(type));
            for (T& sample :
                 std::span(reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)))
                sample = T(T(sample << (bits - 1 - high_bit)) >> (bits - stored));
        }
    });
}

} // namespace

std::vector<DicomImage> read_dicom_header(const Path& path) {
    const auto file = load(path);
    DcmDataset& dataset = *file->getDataset();
    Tags tags{&dataset};
    DcmElement* pixels = nullptr;
    if (dataset.findAndGetElement(DCM_PixelData, pixels).bad()) {
        // A file that was cut between two elements parses well, so ask what it claims to be.
        const std::string kind =
            Tags{&dataset, file->getMetaInfo()}.text(DCM_MediaStorageSOPClassUID);
        const std::string stated = kind.empty() ? tags.text(DCM_SOPClassUID) : kind;
        if (stated.empty() || dcmIsImageStorageSOPClassUID(stated.c_str()))
            fail(ErrorCode::bad_data, "truncated: it ends before its pixel data");
        return {};
    }

    const int frames = axis_length(tags.whole(DCM_NumberOfFrames, 1));
    dataset.findAndGetSequenceItem(DCM_SharedFunctionalGroupsSequence, tags.shared);
    std::vector<DicomImage> images;
    for (int frame = 0; frame < frames; ++frame) {
        dataset.findAndGetSequenceItem(DCM_PerFrameFunctionalGroupsSequence, tags.frame, frame);
        DicomImage& image = images.emplace_back(describe(tags));
        image.file = path;
        image.frame = frame;
        image.is_compressed = has_compressed_pixels(dataset.getOriginalXfer());
        image.obstacle = obstacle(tags, dataset.getOriginalXfer());
        if (frame == 0)
            check_backing(image, frames, *pixels);
        else if (!tags.frame) // The data set's position is only that of the first frame.
            image.position.reset();
    }
    if (frames > 1)
        place_dose_frames(images, tags);
    return images;
}

Bytes DicomPixels::read(const DicomImage& image, int channel, const Region& box) {
    if (image.file != path_) {
        auto file = load(image.file);
        if (image.is_compressed)
            decompress(*file->getDataset(), image);
        file_ = std::move(file);
        path_ = image.file;
    }
    const Tags tags{file_->getDataset()};
    std::vector<Axis> axes{{Role::x, image.columns}, {Role::y, image.rows}};
    axes.insert(tags.whole(DCM_PlanarConfiguration) == 0 ? axes.begin() : axes.end(),
                {Role::channel, image.channels});
    const Layout layout = lay_out(axes, image.type, {.channel = channel});

    DcmElement* pixels = nullptr;
    check(tags.dataset->findAndGetElement(DCM_PixelData, pixels));
    Bytes frame(layout.array_size);
    check(pixels->getPartialValue(frame.data(), Uint32(image.frame * frame.size()),
                                  Uint32(frame.size()), nullptr, EBO_LittleEndian));
    Bytes bytes = gather(layout, box, frame);
    to_native(bytes, image.type, ByteOrder::little);
    const int stored = tags.whole(DCM_BitsStored, tags.whole(DCM_BitsAllocated));
    keep_stored_bits(bytes, image.type, stored, tags.whole(DCM_HighBit, stored - 1));
    return bytes;
}

} // namespace isomarch::io
