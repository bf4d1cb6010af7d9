#pragma once

#include "sandbox/session/session.hpp"

namespace gambol::app {

/// A session's bindings, and the file behind them.
class BindingsDocument {
public:
    /// The session's bindings must be those that this name or path gave.
    BindingsDocument(Session& session, const std::string& name_or_path);

    /// Empty for the default ones.
    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] bool has_unsaved() const;
    /// Why the last `reload` failed, if it did.
    [[nodiscard]] const std::string& error() const { return error_; }

    /// Unsaved changes stay on top of what is read. If that fails, all stays as it was.
    void reload();
    /// From then on it is that file, which has the comments of the one before. Throws a `FileError`.
    void save(const std::string& path);

private:
    Session& session_;
    std::string file_;
    Bindings saved_;
    std::string error_;
};

/// Gives `action` these controls, and takes them from every other.
void rebind(Bindings& bindings, const std::string& action, const std::vector<Control>& controls);

} // namespace gambol::app
