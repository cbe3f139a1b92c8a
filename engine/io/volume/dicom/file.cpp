#include "engine/io/volume/dicom/file.hpp"

#include "engine/io/files/text.hpp"

#include <dcmtk/dcmdata/dcdict.h>
#include <dcmtk/dcmdata/dcistrmb.h>
#include <dcmtk/dcmdata/dcistrmf.h>
#include <dcmtk/dcmdata/dcrledrg.h>
#include <dcmtk/dcmdata/dcsequen.h>
#include <dcmtk/dcmjpeg/djdecode.h>
#include <dcmtk/dcmjpls/djdecode.h>
#include <dcmtk/oflog/oflog.h>

#include <algorithm>
#include <cmath>
#include <mutex>

namespace isomarch::io {
namespace {

void start_dcmtk() {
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
}

struct MemoryStream : DcmInputBufferStream {
    explicit MemoryStream(const std::string& bytes) {
        setBuffer(bytes.data(), std::ssize(bytes));
        setEos();
    }
};

/// Has DCMTK skip long values even where it cannot come back for them, as in memory or in a
/// deflated file. There it would allocate whatever length is stated, however short the file.
template <typename Stream>
struct Skipping : Stream {
    using Stream::Stream;

    struct Lost : DcmInputFileStreamFactory {
        Lost() : DcmInputFileStreamFactory("", 0) {}
    };

    DcmInputStreamFactory* newFactory() const override {
        DcmInputStreamFactory* const way_back = Stream::newFactory();
        has_lost_values = has_lost_values || way_back == nullptr;
        return way_back != nullptr ? way_back : new Lost;
    }

    mutable bool has_lost_values = false;
};

OFCondition read_dicom(DcmFileFormat& file, DcmInputStream& stream) {
    file.transferInit();
    const OFCondition status = stream.good() ? file.read(stream) : stream.status();
    file.transferEnd();
    return status;
}

template <typename Stream, typename Source>
std::shared_ptr<DcmFileFormat> parse_dicom(const Source& source) {
    auto file = std::make_shared<DcmFileFormat>();
    Skipping<Stream> skipping(source);
    check_dcmtk(read_dicom(*file, skipping));
    if (skipping.has_lost_values) {
        file = std::make_shared<DcmFileFormat>();
        Stream whole(source);
        check_dcmtk(read_dicom(*file, whole));
    }
    return file;
}

} // namespace

void DicomFile::check_written() const {
    constexpr std::uint64_t head_size = 1 << 18;
    if (size < 16 * head_size)
        return;
    start_dcmtk();
    const std::string bytes = unpack ? unpack(head_size) : InputFile(path).text(0, head_size);
    Skipping<MemoryStream> stream(bytes);
    DcmFileFormat head;
    read_dicom(head, stream);
    DcmDataset& dataset = *head.getDataset();
    const DcmTagKey zeros(0, 0);
    if (dataset.tagExists(zeros) && !dataset.tagExistsWithValue(zeros) &&
        find_pixels(dataset) == nullptr)
        fail(ErrorCode::bad_data, "truncated: its header runs into zeros");
}

std::shared_ptr<DcmFileFormat> DicomFile::parse() const {
    start_dcmtk();
    return unpack ? parse_dicom<MemoryStream>(unpack(size + 1))
                  : parse_dicom<DcmInputFileStream>(OFFilename(path.c_str()));
}

void check_dcmtk(const OFCondition& status) {
    if (status.bad())
        fail(ErrorCode::bad_data, "it is truncated or corrupt: {}", status.text());
}

DcmElement* find_pixels(DcmItem& dataset) {
    DcmElement* pixels = nullptr;
    for (const DcmTagKey& tag : {DCM_PixelData, DCM_FloatPixelData, DCM_DoubleFloatPixelData})
        if (dataset.findAndGetElement(tag, pixels).good())
            break;
    return pixels;
}

std::vector<DcmItem*> items_of(DcmItem& parent, const DcmTagKey& sequence) {
    std::vector<DcmItem*> items;
    DcmSequenceOfItems* found = nullptr;
    if (parent.findAndGetSequence(sequence, found).good() && found != nullptr)
        for (DcmObject* item = nullptr; (item = found->nextInContainer(item)) != nullptr;)
            if (auto* const whole = dynamic_cast<DcmItem*>(item))
                items.push_back(whole);
    return items;
}

std::string DicomTags::text(const DcmTagKey& tag) const {
    OFString value;
    for (DcmItem* item : {frame, shared, dataset})
        if (item != nullptr && item->findAndGetOFStringArray(tag, value, item != dataset).good())
            break;
    return {value.c_str(), value.size()};
}

std::vector<double> DicomTags::numbers(const DcmTagKey& tag, std::size_t count) const {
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

double DicomTags::real(const DcmTagKey& tag, double fallback) const {
    const auto value = numbers(tag, 1);
    return value.empty() ? fallback : value[0];
}

int DicomTags::whole(const DcmTagKey& tag, int fallback) const {
    return to_number<int>(text(tag)).value_or(fallback);
}

} // namespace isomarch::io
