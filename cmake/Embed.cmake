# Writes OUTPUT, a source file that holds FILES (comma-separated, relative to ROOT).
string(REPLACE "," ";" files "${FILES}")
set(body "")
foreach(name IN LISTS files)
  file(READ ${ROOT}/${name} hex HEX)
  string(LENGTH "${hex}" digits)
  math(EXPR size "${digits} / 2")
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND body "  if (path == \"${name}\") return {\"${bytes}\", ${size}};\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"runner/embedded.h\"

#include <stdexcept>
#include <string>

#pragma GCC diagnostic ignored \"-Woverlength-strings\"

std::string_view gaitkeeper::runner::embedded_file(std::string_view path) {
${body}  throw std::logic_error(\"not embedded: \" + std::string(path));
}
")
