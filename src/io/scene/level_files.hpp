#pragma once

#include "io/toml/document.hpp"

namespace gambol::io {

/// One of the files that make up a scenario.
struct Part {
    Source source;
    std::shared_ptr<const Node> root; ///< Null for a model.
    bool included = false;            ///< Then only its contents count, not its settings.
};

/// `source`, after every file that it builds on. It refuses a level that is over a limit before it parses what takes it
/// there.
std::vector<Part> collect_parts(const Source& source, SourceChain& chain);

} // namespace gambol::io
