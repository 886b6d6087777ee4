#include "base/container.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace cli {
namespace {

using namespace std::string_view_literals;

struct Foreign {
    std::string_view start, later; // the head begins with the first, and also holds the second
    std::string_view name, way_forward;
};

constexpr std::string_view from_sheet = "Save the sheet as CSV";
constexpr std::string_view from_netcdf =
    "Save a variable as .npy, in Python with numpy.save('x.npy', xarray.open_dataset(FILE)[NAME]), "
    "and read that with --flatten";

constexpr Foreign foreign_formats[] = {
    {"PAR1", "", "a Parquet file",
     "Convert it, in Python with pandas.read_parquet(FILE).to_csv('x.csv')"},
    {"ARROW1", "", "an Arrow file",
     "Convert it, in Python with pandas.read_feather(FILE).to_csv('x.csv')"},
    {"\xD0\xCF\x11\xE0", "", "an Excel workbook", from_sheet},
    {"PK\3\4", "[Content_Types]", "an Excel workbook", from_sheet},
    {"PK\3\4", "docProps/", "an Excel workbook", from_sheet},
    {"PK\3\4", "_rels/", "an Excel workbook", from_sheet},
    {"PK\3\4", "xl/", "an Excel workbook", from_sheet},
    {"PK\3\4", "opendocument", "an OpenDocument file", from_sheet},
    {"PK\3\4", "", "a zip archive", "Pipe one member in: unzip -p FILE MEMBER | prinax fit -"},
    {"", "ustar\0"sv, "a tar archive", "Pipe one member in: tar -xOf FILE MEMBER | prinax fit -"},
    {"", "ustar  \0"sv, "a tar archive", "Pipe one member in: tar -xOf FILE MEMBER | prinax fit -"},
    {"\x89HDF", "", "an HDF5 or netCDF-4 file",
     "Save a dataset as .npy, in Python with numpy.save('x.npy', h5py.File(FILE)[NAME])"},
    {"CDF", "", "a netCDF file", from_netcdf},
    {"MATLAB", "", "a MATLAB file", "Write the matrix with writematrix(X, 'x.csv')"},
    {"BZh", "", "compressed with bzip2", "Pipe it in: bzcat FILE | prinax fit -"},
    {"\3757zXZ", "", "compressed with xz", "Pipe it in: xzcat FILE | prinax fit -"},
    {"\x28\xB5\x2F\xFD", "", "compressed with zstd", "Pipe it in: zstdcat FILE | prinax fit -"}};

} // namespace

Container container_of(const InputFile& file) {
    const std::string_view head = file.head();
    if (head.starts_with(npy_signature)) return Container::npy;
    if (head.starts_with(matrix_market_signature)) return Container::matrix_market;
    // A header such as "PAR1,PAR2" starts like a signature, but text has no such control bytes.
    if (std::ranges::none_of(head, [](unsigned char byte) { return byte < '\t'; }))
        return Container::text;
    for (const Foreign& format : foreign_formats)
        if (head.starts_with(format.start) && head.find(format.later) != std::string_view::npos)
            reject("it is {}, which prinax does not read. {}", format.name, format.way_forward);
    return Container::text;
}

InputFile open_part(const std::string& path, Container container) {
    InputFile file(path);
    if (container_of(file) != container) reject("its format is not that of the first file");
    return file;
}

} // namespace cli
