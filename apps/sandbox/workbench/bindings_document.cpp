#include "sandbox/workbench/bindings_document.hpp"

#include "io/bindings/bindings_writer.hpp"
#include "io/files/text.hpp"

#include <gambol/io/bindings_file.hpp>

#include <algorithm>

namespace gambol::app {
namespace {

/// Makes in `onto` each change that led from `from` to `to`. Returns whether there was one.
bool carry_changes(const Bindings& from, const Bindings& to, Bindings& onto) {
    bool changed = false;
    const auto carry = [&](const auto& before, const auto& after, auto& target) {
        changed = changed || before != after;
        target = before != after ? after : target;
    };
    carry(from.mouse_sensitivity, to.mouse_sensitivity, onto.mouse_sensitivity);
    carry(from.look_speed, to.look_speed, onto.look_speed);
    for (const auto stick : {&Bindings::move_stick, &Bindings::look_stick}) {
        carry((from.*stick).dead_zone, (to.*stick).dead_zone, (onto.*stick).dead_zone);
    }
    for (const Binding& binding : to.actions) {
        if (!std::ranges::equal(from.controls(binding.action), binding.controls)) {
            changed = true;
            rebind(onto, binding.action, binding.controls);
        }
    }
    return changed;
}

} // namespace

void rebind(Bindings& bindings, const std::string& action, const std::vector<Control>& controls) {
    if (std::ranges::find(bindings.actions, action, &Binding::action) == bindings.actions.end()) {
        bindings.actions.push_back({action, {}});
    }
    // One that it had already may be shared on purpose.
    const std::vector<Control> had = std::ranges::find(bindings.actions, action, &Binding::action)->controls;
    for (Binding& binding : bindings.actions) {
        std::erase_if(binding.controls, [&](Control control) {
            return std::ranges::count(controls, control) > std::ranges::count(had, control);
        });
        if (binding.action == action) {
            binding.controls = controls;
        }
    }
}

BindingsDocument::BindingsDocument(Session& session, const std::string& name_or_path)
    : session_(session), file_(io::fold_case(name_or_path) == "default" ? "" : name_or_path),
      saved_(session.bindings()) {}

bool BindingsDocument::has_unsaved() const {
    Bindings scratch;
    return carry_changes(saved_, session_.bindings(), scratch);
}

void BindingsDocument::reload() {
    try {
        const Bindings read = load_bindings(file_.empty() ? "default" : file_);
        Bindings merged = read;
        carry_changes(saved_, session_.bindings(), merged);
        saved_ = read;
        session_.set_bindings(std::move(merged));
        error_.clear();
    } catch (const FileError& error) {
        error_ = error.what();
    }
}

void BindingsDocument::save(const std::string& path) {
    // What was saved elsewhere a moment ago must not be written over.
    reload();
    if (std::error_code ignored; path != file_ && error_.empty() && is_regular_file(io::path_of(file_), ignored)) {
        io::save_bindings_copy(file_, path, session_.bindings());
    } else {
        save_bindings(path, session_.bindings());
    }
    file_ = path;
    reload();
}

} // namespace gambol::app
