#pragma once

#include "io/replay/replay_format.hpp"

namespace gambol::io::replay {

/// Reads the states of one replay, whatever release recorded them and in whatever order its game added moves.
class RecordedLayout {
public:
    RecordedLayout(const Header& header, std::uint64_t version, const Profile& profile);

    [[nodiscard]] State read(net::ByteView recorded) const;
    /// The member of `State` that holds the first field which both have and in which they differ; empty if there is
    /// none. It is a literal, since callers keep it past the replay.
    [[nodiscard]] std::string_view first_difference(net::ByteView recorded, const State& state) const;

private:
    struct Match {
        StoredField recorded;
        StoredField own;
    };

    [[nodiscard]] MoveMask own_mask(net::ByteView recorded) const;

    Profile profile_;
    bool is_first_release_;
    std::vector<Match> matches_;
    std::vector<StoredField> lost_;
    std::array<MoveMask, MoveMask::capacity> own_bits_{};
};

} // namespace gambol::io::replay
