#pragma once

#include "binding/classes.hpp"

#include <gambol/character/profile.hpp>

#include <map>

namespace gambol::gd {

/// Reads through FileAccess, so that it finds the files of an exported game.
std::optional<std::string> read_project_file(const std::string& path);

/// The built-in profiles, for an inspector's suggestions.
std::string profile_names();

/// GambolProfile: a built-in profile or a TOML file, and the values that differ from it.
class ProfileResource final : public Instance {
public:
    static void declare();
    explicit ProfileResource(Object object);

    void set_source(const std::string& source);
    /// A change makes another one, so a character's never changes under it.
    [[nodiscard]] const std::shared_ptr<const Profile>& profile() const { return profile_; }
    /// Why it is not all that was asked for.
    [[nodiscard]] std::vector<std::string> faults() const;

    bool set(const StringName& name, const Variant& value) override;
    [[nodiscard]] std::optional<Variant> get(const StringName& name) const override;
    [[nodiscard]] std::vector<Property> properties() const override;
    [[nodiscard]] std::optional<Variant> revert(const StringName& name) const override;

private:
    void set_parameter(const std::string& name, const Variant& value);
    [[nodiscard]] Variant get_parameter(const std::string& name) const;
    int save_toml(const std::string& path);
    void rebuild();

    std::string source_ = "basic";
    std::shared_ptr<const Profile> parent_;
    std::string parent_fault_;
    /// By key. They are kept even while the source is broken, or would refuse them.
    std::map<std::string, Variant> changes_;
    std::vector<std::string> change_faults_;
    std::shared_ptr<const Profile> profile_;
};

} // namespace gambol::gd
