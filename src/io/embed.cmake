# Writes OUTPUT, a C++ file that holds each file named in LIST under its path from ROOT.
file(READ ${LIST} files)
set(arrays "")
set(rows "")
set(count 0)
foreach(path IN LISTS files)
    file(RELATIVE_PATH name ${ROOT} ${path})
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(APPEND arrays "constexpr char file_${count}[] = {${bytes} 0};\n")
    string(APPEND rows "    {\"${name}\", {file_${count}, sizeof(file_${count}) - 1}},\n")
    math(EXPR count "${count} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"io/files/source.hpp\"

namespace gambol::io {
namespace {
${arrays}
constexpr BuiltInFile files[] = {
${rows}};
} // namespace

std::span<const BuiltInFile> built_in_files() {
    return files;
}

} // namespace gambol::io
")
