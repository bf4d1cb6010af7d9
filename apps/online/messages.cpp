#include "online/messages.hpp"

#include "io/files/text.hpp"
#include "net/bytes.hpp"
#include "online/fingerprint.hpp"
#include "stage/backend.hpp"

namespace gambol::app {
namespace {

using namespace net::detail;

constexpr std::string_view signature = "gambol";
/// No answer to a stranger is longer than what it sent, so a server cannot be used to multiply traffic.
constexpr std::size_t hello_size = 512;
constexpr std::size_t longest_name = 80;
constexpr std::size_t longest_reason = 400;

/// In `Terms::version`, the backend's name follows this.
constexpr std::string_view before_backend = " on ";

/// It will be printed.
std::string plain(std::string text) {
    std::ranges::replace_if(text, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, '?');
    return text;
}

} // namespace

Terms terms_of(const Scenario& scenario, std::string level_name) {
    // Each engine rounds meshes in its own way, so a client on another would always mispredict.
    const std::string backend(name_of(chosen_backend()));
    return {GAMBOL_VERSION " (wire " + std::to_string(net::wire_version) + ")" + std::string(before_backend) + backend,
            std::move(level_name), scenario.profile.name, fingerprint(scenario.level, scenario.tick_rate),
            fingerprint(scenario.profile)};
}

std::string disagreement(const Terms& ours, const Terms& theirs) {
    const auto differ = [](const std::string& what, const std::string& mine, const std::string& yours) {
        return "the " + what + " differs: the server has " + io::in_quotes(mine) + ", and you have " +
               (mine == yours ? "another of that name" : io::in_quotes(yours));
    };
    if (ours.version != theirs.version) {
        const std::size_t backend = ours.version.rfind(before_backend) + before_backend.size();
        if (theirs.version.starts_with(ours.version.substr(0, backend))) {
            return differ("backend", ours.version.substr(backend), theirs.version.substr(backend));
        }
        return differ("version", ours.version, theirs.version);
    }
    if (ours.level != theirs.level) {
        return differ("level", ours.level_name, theirs.level_name);
    }
    return ours.profile != theirs.profile ? differ("profile", ours.profile_name, theirs.profile_name) : "";
}

net::Bytes write_message(const Message& message) {
    net::Bytes out;
    put_text(out, signature);
    put(out, static_cast<std::uint64_t>(message.kind), 1);
    put(out, message.nonce, 8);
    put(out, message.ticket, 8);
    if (message.kind == Message::Kind::hello) {
        for (const std::string& text : {message.terms.version, message.terms.level_name, message.terms.profile_name}) {
            put_text(out, text.substr(0, longest_name));
        }
        put(out, message.terms.level, 8);
        put(out, message.terms.profile, 8);
        out.resize(hello_size);
    } else if (message.kind == Message::Kind::refusal) {
        put_text(out, message.reason.substr(0, longest_reason));
    } else if (message.kind == Message::Kind::inputs) {
        put_count(out, message.respawns);
        put_count(out, message.checkpoint);
    }
    out.insert(out.end(), message.packet.begin(), message.packet.end());
    return out;
}

std::optional<Message> read_message(net::ByteView bytes) {
    Reader reader{bytes};
    const bool ours = reader.get_text() == signature;
    Message message{static_cast<Message::Kind>(reader.get(1)), reader.get(8), reader.get(8)};
    if (message.kind == Message::Kind::hello) {
        message.terms = {reader.get_text(), reader.get_text(), reader.get_text(), reader.get(8), reader.get(8)};
    } else if (message.kind == Message::Kind::refusal) {
        message.reason = plain(reader.get_text());
    } else if (message.kind == Message::Kind::inputs) {
        message.respawns = reader.get_count();
        message.checkpoint = reader.get_count();
    }
    message.packet.assign(reader.left.begin(), reader.left.end());
    const bool whole = !reader.cut_short && (message.kind != Message::Kind::hello || bytes.size() >= hello_size);
    return ours && whole ? std::optional(std::move(message)) : std::nullopt;
}

} // namespace gambol::app
